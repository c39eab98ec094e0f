package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

type object = map[string]any

type message struct {
	ID     json.RawMessage
	Method string
	Params json.RawMessage
	Result json.RawMessage
	Error  *struct{ Message string }
}

// A client speaks JSON-RPC to a child process. To add little to what it times,
// it runs on one goroutine, encodes before the clock starts, and stops the
// clock before it decodes.
type client struct {
	process  *exec.Cmd
	toServer *os.File
	pipe     *os.File // what reader reads
	reader   *bufio.Reader
	timeout  time.Duration

	outbox      bytes.Buffer
	lastID      int
	received    time.Time // when the last byte of the latest message came
	sawProgress bool
}

func startClient(process *exec.Cmd, timeout time.Duration) (*client, error) {
	stdin, toServer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer stdin.Close()
	pipe, stdout, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, toServer.Close())
	}
	defer stdout.Close()
	process.Stdin, process.Stdout = stdin, stdout
	if err := process.Start(); err != nil {
		return nil, errors.Join(err, toServer.Close(), pipe.Close())
	}
	return &client{process: process, toServer: toServer, pipe: pipe, reader: bufio.NewReaderSize(pipe, 1<<16), timeout: timeout}, nil
}

func (c *client) close() {
	c.toServer.Close()
	c.pipe.Close()
	_ = c.process.Process.Kill() // It may have ended already.
	_ = c.process.Wait()
}

func frame(fields object) []byte {
	fields["jsonrpc"] = "2.0"
	body, err := json.Marshal(fields)
	if err != nil {
		panic(err) // Messages hold plain values only.
	}
	return fmt.Appendf(nil, "Content-Length: %d\r\n\r\n%s", len(body), body)
}

// notify queues a notification, which leaves with the next flush or call.
func (c *client) notify(method string, params any) {
	c.outbox.Write(frame(object{"method": method, "params": params}))
}

// flush sends the queue in one write, and gives the time just before it.
func (c *client) flush() (time.Time, error) {
	if err := c.renewDeadline(); err != nil {
		return time.Time{}, err
	}
	sent := time.Now()
	_, err := c.outbox.WriteTo(c.toServer)
	return sent, err
}

func (c *client) renewDeadline() error {
	deadline := time.Now().Add(c.timeout)
	return errors.Join(c.toServer.SetWriteDeadline(deadline), c.pipe.SetReadDeadline(deadline))
}

// errRefused marks a response that holds an error.
var errRefused = errors.New("refused")

// call sends the queue and a request, decodes the answer into result, and
// gives the time between the two.
func (c *client) call(method string, params, result any) (time.Duration, error) {
	c.lastID++
	id := strconv.Itoa(c.lastID)
	c.outbox.Write(frame(object{"id": c.lastID, "method": method, "params": params}))
	sent, err := c.flush()
	for err == nil {
		var m message
		if m, err = c.read(); err != nil || m.Method != "" || string(m.ID) != id {
			continue
		}
		elapsed := c.received.Sub(sent)
		if m.Error != nil {
			return elapsed, fmt.Errorf("%s %w: %s", method, errRefused, m.Error.Message)
		}
		return elapsed, json.Unmarshal(m.Result, result)
	}
	return 0, fmt.Errorf("%s: %w", method, err)
}

// read gives the next message, having answered it if it is a request.
func (c *client) read() (m message, err error) {
	var length uint64
	for {
		header, err := c.reader.ReadString('\n')
		if err != nil {
			return m, fmt.Errorf("no answer: %w", err)
		}
		if header == "\r\n" {
			break
		}
		if value, ok := strings.CutPrefix(header, "Content-Length:"); ok {
			if length, err = strconv.ParseUint(strings.TrimSpace(value), 10, 30); err != nil {
				return m, err
			}
		}
	}
	body := make([]byte, length)
	if _, err := io.ReadFull(c.reader, body); err != nil {
		return m, err
	}
	c.received = time.Now()
	if err := json.Unmarshal(body, &m); err != nil {
		return m, err
	}
	c.sawProgress = c.sawProgress || m.Method == "$/progress"
	if m.Method != "" && m.ID != nil {
		_, err = c.toServer.Write(frame(object{"id": m.ID, "result": nil}))
	}
	return m, err
}

// settle reads on until the server is silent and none of its threads wants a
// core, so that a sample does not pay for the background work of the last.
func (c *client) settle() error {
	const pause, quietPauses = time.Millisecond, 3
	start, err := c.flush()
	if err != nil {
		return err
	}
	for quiet := 0; quiet < quietPauses; {
		if time.Since(start) > c.timeout {
			return fmt.Errorf("still busy after %v", c.timeout)
		}
		heard, err := c.readWithin(pause)
		if err != nil {
			return err
		}
		quiet++
		if heard || isBusy(c.process.Process.Pid) {
			quiet = 0
		}
	}
	return nil
}

// readWithin drops the next message, if one starts in time.
func (c *client) readWithin(wait time.Duration) (heard bool, err error) {
	if err := c.pipe.SetReadDeadline(time.Now().Add(wait)); err != nil {
		return false, err
	}
	if _, err := c.reader.Peek(1); errors.Is(err, os.ErrDeadlineExceeded) {
		return false, nil
	}
	if err := c.renewDeadline(); err != nil {
		return false, err
	}
	_, err = c.read()
	return true, err
}
