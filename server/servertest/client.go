// Package servertest is an editor for tests: it drives the language server in
// this process or as the built program, and checks every frame that it sends. It
// shares no logic with the server, so that it can tell when the server is wrong.
package servertest

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"testing"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"touba-ls/checker/checkertest"
)

// patience bounds every wait. It is long, since it passes only when a test fails.
const patience = 60 * time.Second

// Message is a message from the server, with its parts as they were sent.
type Message struct {
	ID     json.RawMessage `json:"id"`
	Method string          `json:"method"`
	Params json.RawMessage `json:"params"`
	Result json.RawMessage `json:"result"`
	Error  *struct {
		Code    jsonrpc2.Code `json:"code"`
		Message string        `json:"message"`
	} `json:"error"`
}

// Code returns the code of a response's error, or 0.
func (m Message) Code() jsonrpc2.Code {
	if m.Error == nil {
		return 0
	}
	return m.Error.Code
}

// Client is one session. Its methods are for the test's goroutine, and fail the
// test if the server does not answer. It agrees to all that the server asks.
type Client struct {
	// Root is what relative names count from: the first workspace folder.
	Root string
	// Offered is what the server answered to Initialize.
	Offered protocol.ServerCapabilities
	// ProcessID is the server's, if it is a process of its own.
	ProcessID int

	tb      testing.TB
	in      io.WriteCloser
	lastID  int
	buffers map[uri.URI]*buffer
	log     lockedBuffer
	// status is valid once exited is closed.
	exited chan struct{}
	status int

	// arrived wakes a wait on what mu guards.
	arrived   chan struct{}
	mu        sync.Mutex
	responses map[string]Message
	received  []Message
	published map[uri.URI]protocol.PublishDiagnosticsParams
	readErr   error
}

func newClient(tb testing.TB) *Client {
	return &Client{
		tb:        tb,
		buffers:   map[uri.URI]*buffer{},
		exited:    make(chan struct{}),
		arrived:   make(chan struct{}, 1),
		responses: map[string]Message{},
		published: map[uri.URI]protocol.PublishDiagnosticsParams{},
	}
}

// read files away what the server sends, until its output ends or is no frame.
func (c *Client) read(out io.Reader) {
	frames := bufio.NewReader(out)
	for err := error(nil); err == nil; {
		var message Message
		message, err = readFrame(frames)
		c.mu.Lock()
		if err == nil {
			err = c.file(message)
		}
		c.readErr = err
		c.mu.Unlock()
		select {
		case c.arrived <- struct{}{}:
		default:
		}
	}
}

func readFrame(frames *bufio.Reader) (message Message, err error) {
	header, err := frames.ReadString('\n')
	if header == "" {
		return message, err
	}
	var size int
	blank, _ := frames.ReadString('\n')
	if _, err := fmt.Sscanf(header, "Content-Length: %d", &size); err != nil || blank != "\r\n" {
		return message, fmt.Errorf("the server's output is no frame: %q", header+blank)
	}
	body := make([]byte, size)
	if _, err := io.ReadFull(frames, body); err != nil {
		return message, err
	}
	err = json.Unmarshal(body, &message)
	return message, err
}

func (c *Client) file(message Message) error {
	if message.Method == "" {
		if (message.Result == nil) == (message.Error == nil) {
			return fmt.Errorf("response %s must have either a result or an error", message.ID)
		}
		c.responses[string(message.ID)] = message
		return nil
	}
	c.received = append(c.received, message)
	if message.ID != nil {
		go c.WriteFrame(fmt.Sprintf(`{"jsonrpc":"2.0","id":%s,"result":null}`, message.ID))
	}
	if message.Method == protocol.MethodTextDocumentPublishDiagnostics {
		var params protocol.PublishDiagnosticsParams
		if err := protocol.Unmarshal(message.Params, &params); err != nil {
			return err
		}
		c.published[params.URI] = params
	}
	return nil
}

// Until waits for check to return nil, trying again after each message. Its last
// error is the test's failure.
func (c *Client) Until(check func() error) {
	c.tb.Helper()
	deadline := time.After(patience)
	for {
		c.mu.Lock()
		readErr := c.readErr
		c.mu.Unlock()
		err := check()
		if err == nil {
			return
		}
		if readErr != nil {
			c.tb.Fatalf("%v; reading from the server: %v\n%s", err, readErr, c.Log())
		}
		select {
		case <-c.arrived:
		case <-deadline:
			c.tb.Fatalf("after %v: %v\n%s", patience, err, c.Log())
		}
	}
}

// Write sends bytes as they are. A server that has gone shows in the next wait.
func (c *Client) Write(raw string) { _, _ = io.WriteString(c.in, raw) }

// WriteFrame sends a body under a correct header.
func (c *Client) WriteFrame(body string) { c.Write(Frame(body)) }

// Frame puts a header before a body.
func Frame(body string) string { return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body) }

// send takes a string as JSON that is encoded already.
func (c *Client) send(id, method string, params any) {
	c.tb.Helper()
	body := fmt.Sprintf(`{"jsonrpc":"2.0",%s"method":%q`, id, method)
	switch params := params.(type) {
	case nil:
	case string:
		body += `,"params":` + params
	default:
		encoded, err := protocol.Marshal(params)
		checkertest.Must(c.tb, err)
		body += `,"params":` + string(encoded)
	}
	c.WriteFrame(body + "}")
}

// Notify sends a notification. Here and elsewhere, params may be a string of JSON.
func (c *Client) Notify(method string, params any) {
	c.tb.Helper()
	c.send("", method, params)
}

// Send starts a request, and returns its id as JSON.
func (c *Client) Send(method string, params any) (id string) {
	c.tb.Helper()
	c.lastID++
	id = fmt.Sprint(c.lastID)
	c.send(`"id":`+id+",", method, params)
	return id
}

// Response waits for the answer to a request.
func (c *Client) Response(id string) (response Message) {
	c.tb.Helper()
	c.Until(func() error {
		c.mu.Lock()
		defer c.mu.Unlock()
		var found bool
		if response, found = c.responses[id]; !found {
			return errors.New("no response to request " + id)
		}
		delete(c.responses, id)
		return nil
	})
	return response
}

// Request returns the answer to a request, which may be an error.
func (c *Client) Request(method string, params any) Message {
	c.tb.Helper()
	return c.Response(c.Send(method, params))
}

// Call returns the result of a request that must succeed.
func Call[R any](c *Client, method string, params any) (result R) {
	c.tb.Helper()
	response := c.Request(method, params)
	if response.Error != nil {
		c.tb.Fatalf("%s failed: %s\n%s", method, response.Error.Message, c.Log())
	}
	if string(response.Result) != "null" {
		checkertest.Must(c.tb, protocol.Unmarshal(response.Result, &result))
	}
	return result
}

// Sync returns once the server has handled all that was sent. The diagnostics of
// open files are then up to date; those of closed files may still be to come.
func (c *Client) Sync() {
	c.tb.Helper()
	c.Request("$/sync", nil)
}

// Received returns the notifications and requests of one method so far.
func (c *Client) Received(method string) []Message {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(c.received), func(m Message) bool { return m.Method != method })
}

// Await waits until Received has something to return.
func (c *Client) Await(method string) []Message {
	c.tb.Helper()
	c.Until(func() error {
		if len(c.Received(method)) == 0 {
			return errors.New("the server sent no " + method)
		}
		return nil
	})
	return c.Received(method)
}

// Forget empties the record that Received reads.
func (c *Client) Forget() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.received = nil
}
