package credential_test

import (
	"strings"
	"testing"

	"touba-ls/checker/credential"
)

// The values are made up, and put together here so that no scanner takes them for real.
const body = "Zq7Lm2Rt9Vb4Xn6Kc1Hs8Wd3Fy5Gj0PaUe7T"

func TestCredentialsAreFoundAndHidden(t *testing.T) {
	for text, hidden := range map[string]string{
		"sk-" + body:                                                       "•",
		"key sk-proj-" + body + " please":                                  "key • please",
		"ghp_" + body + ",hf_" + body:                                      "•,•",
		"xoxb-" + "20481234567-" + body:                                    "•",
		"AKIA" + "Q7LM2RT9VB4XN6KC":                                        "•",
		"eyJhbGciOiJub25lIn0.eyJzdWIiOiIxIn0." + body:                      "•",
		"-----BEGIN RSA PRIVATE" + " KEY-----\n" + body + "\n-----END RSA": "-----BEGIN RSA PRIVATE" + " KEY-----\n•-----END RSA",
		"postgres://shop:k7Qm2x@db.example/orders":                         "postgres://shop:•@db.example/orders",
		"redis://:p@ss1word@cache":                                         "redis://:•@cache",
		"https://hooks.slack.com/services/T01/B02/" + body:                 "https://hooks.slack.com/services/•",
		"Authorization: Bearer " + body:                                    "Authorization: Bearer •",
		"https://api.example/v1?api_key=" + body + "&page=2":               "https://api.example/v1?api_key=•&page=2",
		`{"client_secret": "` + body + `"}`:                                `{"client_secret": "•"}`,
		"Server=db;Password=k7Qm!2xWp;":                                    "Server=db;Password=•;",
		"password: ${SET_LATER} token: " + body:                            "password: ${SET_LATER} token: •",
	} {
		if got := strings.ReplaceAll(credential.Hide(text), credential.Redacted, "•"); got != hidden {
			t.Errorf("%q becomes %q, want %q", text, got, hidden)
		}
		if !credential.Possible("Plain", text) || strings.Contains(credential.Redact(text), body[4:12]) {
			t.Errorf("%q would be shown", text)
		}
	}
}

func TestPlaceholdersAndProseAreLeftAlone(t *testing.T) {
	for _, text := range []string{
		"", "sk-...", "sk-your-api-key-goes-here-12345678", "ghp_" + strings.Repeat("x", 36), "sk-learn-compatible-estimators",
		"task-" + body, "npm_package_config_with_a_rather_long_name", "ASIAPACIFIC-REGION-1", "eyJhbGciOiJub25lIn0 starts a token",
		"postgres://user:password@localhost/db", "postgres://app:{}@db/orders", "amqp://guest:guest@localhost", "mysql://root:$DB_PASS@db",
		"https://example.org:8080/a@b", "ssh://git@example.org:22/repo", "mailto:someone@example.org",
		"A key starts with -----BEGIN PRIVATE" + " KEY----- and goes on.", "-----BEGIN PRIVATE" + " KEY-----\n{}\n-----END",
		"-----BEGIN CERTIFICATE-----\n" + body, "Bearer {}", "Bearer YOUR_ACCESS_TOKEN_1234", "Basic understanding of 2 things",
		"Password: required", "password=<8 characters>", "token: 1234567890123456", "secret: PAY_TOKEN_2024_PRODUCTION",
		"3f2504e0-4f89-41d3-9a0c-0305e82c3301", "sha256:" + strings.Repeat("9f86d081", 8),
	} {
		if got := credential.Hide(text); got != text {
			t.Errorf("%q becomes %q", text, got)
		}
	}
}

func FuzzFind(f *testing.F) {
	for _, seed := range []string{"a://b:cde@f sk-" + body, "-----BEGIN PRIVATE KEY-----", "password=token:eyJ.SG.", "x://hooks.slack.com/services/"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		end := 0
		for match := range credential.Find(text) {
			if match.Start < end || match.End <= match.Start || match.End > len(text) {
				t.Fatalf("%v after %d", match.Span, end)
			}
			end = match.End
		}
	})
}
