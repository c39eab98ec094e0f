package document

import (
	"bufio"
	"cmp"
	"encoding/base64"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"mime/quotedprintable"
	"net/mail"
	"net/textproto"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/transform"
)

func isMail(content string) bool {
	message, err := mail.ReadMessage(strings.NewReader(content))
	return err == nil && (message.Header.Get("Mime-Version") != "" ||
		message.Header.Get("From") != "" && message.Header.Get("Subject") != "")
}

func (r *reader) readMail(in *Text) {
	content := in.String()
	// A mailbox's "From " line, or a blank one, may stand before the header.
	start := len(content) - len(strings.TrimLeft(content, " \r\n"))
	if strings.HasPrefix(content[start:], "From ") {
		start += strings.IndexByte(content[start:], '\n') + 1
	}
	message, err := mail.ReadMessage(strings.NewReader(content[start:]))
	if err != nil {
		// The library's error quotes the line, which may hold anything.
		r.failf("its mail header is malformed, so it was read only as plain text")
		r.visit(in)
		return
	}
	length, _ := io.Copy(io.Discard, message.Body)
	body := len(content) - int(length)
	r.readHeaders(in.slice(0, body))
	r.readPart(textproto.MIMEHeader(message.Header), in.slice(body, len(content)))
}

// readHeaders reads each field apart. A reader sees only the subject.
func (r *reader) readHeaders(in *Text) {
	words := mime.WordDecoder{CharsetReader: charset.NewReaderLabel}
	content, start, end := in.String(), 0, 0
	for line := range strings.Lines(content) {
		if end += len(line); end < len(content) && (content[end] == ' ' || content[end] == '\t') {
			continue
		}
		value := content[start:end]
		name, rest, _ := strings.Cut(value, ": ")
		if !strings.ContainsAny(name, " \n") {
			value = rest
		}
		field := in.inner()
		field.Hidden = !strings.EqualFold(name, "Subject")
		if decoded, err := words.DecodeHeader(value); err == nil && decoded != value {
			field.Append(decoded, start)
			field.Append("\n", end-1)
		} else {
			field.Append(value, end-len(value))
		}
		r.visit(field)
		start = end
	}
}

func (r *reader) readPart(header textproto.MIMEHeader, body *Text) {
	r.deeper(func() { r.decodePart(header, body) })
}

func (r *reader) decodePart(header textproto.MIMEHeader, body *Text) {
	mediaType, parameters, _ := mime.ParseMediaType(header.Get("Content-Type"))
	_, disposition, _ := mime.ParseMediaType(header.Get("Content-Disposition"))
	name := cmp.Or(disposition["filename"], parameters["name"])
	switch strings.ToLower(strings.TrimSpace(header.Get("Content-Transfer-Encoding"))) {
	case "base64":
		body = r.fromBase64(body)
	case "quoted-printable":
		body = fromQuotedPrintable(body)
	}
	if strings.HasPrefix(mediaType, "multipart/") {
		r.readParts(body, parameters["boundary"])
		return
	}
	if mediaType == "message/rfc822" {
		r.readMail(body)
		return
	}
	body = r.inUTF8(body, parameters["charset"], mediaType)
	// A subtype such as html, csv or pdf is also the extension of its format.
	_, subtype, _ := strings.Cut(mediaType, "/")
	kind := formatOf(cmp.Or(name, "body.txt"), body.String())
	if kind != binaryFormat {
		kind = cmp.Or(formatNamed("."+subtype), kind)
	}
	if kind == binaryFormat {
		r.failf("the attachment %q: %w", cmp.Or(name, mediaType), errNotText)
		return
	}
	r.read(kind, body)
}

func (r *reader) readParts(in *Text, boundary string) {
	content, done := in.String(), 0
	parts := multipart.NewReader(strings.NewReader(content), boundary)
	for {
		part, err := parts.NextRawPart()
		if err != nil {
			if !errors.Is(err, io.EOF) || done == 0 {
				r.failf("its parts are malformed, so some were read only as plain text")
			}
			r.visit(in.slice(done, len(content)))
			return
		}
		// A part that is cut short is read as far as it goes.
		raw, _ := io.ReadAll(part)
		// The library tells no offsets, but a raw part is a copy of what follows its header.
		start := done + max(strings.Index(content[done:], "\n"+string(raw)), -1) + 1
		end := min(start+len(raw), len(content))
		r.readHeaders(in.slice(done, start))
		r.readPart(part.Header, in.slice(start, end))
		done = end
	}
}

// fromBase64 decodes line by line, so that each word keeps the line that codes it.
func (r *reader) fromBase64(in *Text) *Text {
	out, origin := in.inner(), 0
	var pending, decoded []byte
	for line := range strings.Lines(in.String()) {
		pending = append(pending, strings.Join(strings.Fields(line), "")...)
		whole := len(pending) / 4 * 4
		var err error
		if decoded, err = base64.StdEncoding.AppendDecode(decoded[:0], pending[:whole]); err != nil {
			r.failf("the Base64 of one of its parts is malformed")
			return out
		}
		out.Append(string(decoded), origin)
		pending, origin = append(pending[:0], pending[whole:]...), origin+len(line)
	}
	return out
}

func fromQuotedPrintable(in *Text) *Text {
	out, origin := in.inner(), 0
	buffer := bufio.NewReader(nil)
	for line := range strings.Lines(in.String()) {
		buffer.Reset(strings.NewReader(line))
		if decoded, err := io.ReadAll(quotedprintable.NewReader(buffer)); err == nil {
			out.Append(string(decoded), origin)
		} else {
			out.Append(line, origin)
		}
		origin += len(line)
	}
	return out
}

// inUTF8 decodes a few bytes at a time, so that origins do not drift.
func (r *reader) inUTF8(in *Text, label, mediaType string) *Text {
	const step = 4
	content := []byte(in.String())
	encoding, name := charset.Lookup(label)
	if encoding == nil && label != "" {
		r.failf("the character set %q of one of its parts is unknown", label)
	}
	if utf8.Valid(content) && (encoding == nil || name == "utf-8") {
		return in
	}
	if encoding == nil {
		encoding, _, _ = charset.DetermineEncoding(content, mediaType)
	}
	out, decoder := in.inner(), encoding.NewDecoder()
	var buffer [256]byte
	for start, end := 0, 0; end < len(content); {
		end = min(end+step, len(content))
		written, read, err := decoder.Transform(buffer[:], content[start:end], end == len(content))
		if err != nil && !errors.Is(err, transform.ErrShortSrc) {
			r.failf("one of its parts is not in the character set that it names")
			break
		}
		out.Append(string(buffer[:written]), start)
		start += read
	}
	return out
}
