package server

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.uber.org/zap"
)

// MaxMessageSize is the most that one message from the client may hold. It
// leaves room for the escapes in a source of the largest size.
const MaxMessageSize = 64 << 20

// stream writes as the library does, one system call to a message. It reads for
// itself, since the library's reader has no limit that we can set and closes the
// connection on a message that it cannot decode.
type stream struct {
	jsonrpc2.Stream
	server *server
	in     *bufio.Reader
	inbox  inbox
	// due is to run before the next read, and postponed before the one after it.
	due, postponed func()
}

// output makes a writer fit the library's stream, which we never read.
type output struct {
	io.ReadCloser
	io.Writer
}

func newStream(s *server, in io.Reader, out io.Writer) *stream {
	return &stream{
		Stream: jsonrpc2.NewStream(output{io.NopCloser(nil), out}),
		server: s,
		in:     bufio.NewReaderSize(in, 64<<10),
	}
}

// Close is called by the connection once it can no longer read or write.
func (st *stream) Close() error {
	st.server.stop()
	return nil
}

// Read returns the next message to the read loop.
func (st *stream) Read(context.Context) (jsonrpc2.Message, int64, error) {
	if st.due != nil {
		st.due()
	}
	st.due, st.postponed = st.postponed, nil
	message, err := st.next()
	if err != nil {
		if !errors.Is(err, io.EOF) {
			st.server.log.Error("cannot read from the client", zap.Error(err))
		}
		st.server.stop()
	}
	return message, 0, err
}

// readMessage answers and skips what it cannot accept. It fails only where the
// start of the next message cannot be found.
func (st *stream) readMessage() (jsonrpc2.Message, error) {
	for {
		size, err := st.readHeader()
		if err != nil {
			return nil, err
		}
		if size > MaxMessageSize {
			if err := st.skipOversized(size); err != nil {
				return nil, err
			}
			continue
		}
		body := make([]byte, size)
		if _, err := io.ReadFull(st.in, body); err != nil {
			return nil, err
		}
		maskStrayBytes(body)
		message, err := jsonrpc2.DecodeMessage(body)
		if err == nil {
			return message, nil
		}
		if jsontext.Value(body).IsValid() {
			st.refuse(requestID(body), jsonrpc2.ErrInvalidRequest)
		} else {
			st.refuse(jsonrpc2.ID{}, jsonrpc2.ErrParse)
		}
	}
}

// maskStrayBytes overwrites each byte that is no UTF-8, as Neovim may send. The
// decoder would make three bytes of it, and so move the rest of its line.
func maskStrayBytes(body []byte) {
	if utf8.Valid(body) {
		return
	}
	for len(body) > 0 {
		r, size := utf8.DecodeRune(body)
		if r == utf8.RuneError && size == 1 {
			body[0] = '?'
		}
		body = body[size:]
	}
}

// readHeader returns the size of the body that follows.
func (st *stream) readHeader() (int64, error) {
	size, started := int64(-1), false
	for {
		line, err := st.in.ReadSlice('\n')
		if err != nil {
			return 0, err
		}
		line = bytes.TrimSpace(line)
		if len(line) == 0 && started {
			break
		}
		started = len(line) > 0
		if name, value, _ := bytes.Cut(line, []byte(":")); bytes.EqualFold(name, []byte("Content-Length")) {
			if size, err = strconv.ParseInt(string(bytes.TrimSpace(value)), 10, 64); err != nil {
				return 0, fmt.Errorf("bad Content-Length: %w", err)
			}
		}
	}
	if size < 0 {
		return 0, errors.New("a message has no valid Content-Length")
	}
	return size, nil
}

func (st *stream) skipOversized(size int64) error {
	reason := fmt.Sprintf("touba-ls ignored a message of %d bytes: the limit is %d MiB", size, MaxMessageSize>>20)
	st.server.showMessage(protocol.MessageTypeError, reason)
	head, _ := st.in.Peek(256) // a short stream fails below
	if id := requestID(head); id.IsValid() {
		st.refuse(id, jsonrpc2.NewError(jsonrpc2.InvalidRequest, reason))
	}
	_, err := io.CopyN(io.Discard, st.in, size)
	return err
}

func (st *stream) refuse(id jsonrpc2.ID, reason error) {
	st.server.log.Warn("message refused", zap.Error(reason))
	if _, err := st.Write(st.server.ctx, jsonrpc2.NewResponse(id, nil, reason)); err != nil {
		st.server.stop()
	}
}

// requestID finds the id in what may be only the start of a message, so that its
// sender does not wait for ever.
func requestID(message []byte) jsonrpc2.ID {
	id := member(message, "id")
	if number, err := strconv.ParseInt(string(id), 10, 64); err == nil {
		return jsonrpc2.NewNumberID(number)
	}
	if text, err := jsontext.AppendUnquote(nil, id); err == nil {
		return jsonrpc2.NewStringID(string(text))
	}
	return jsonrpc2.ID{}
}

// member returns the value at a path of names in a JSON object, or nil. It reads
// no further than that value.
func member(object []byte, path ...string) jsontext.Value {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(object), jsontext.AllowInvalidUTF8(true))
	for _, name := range path {
		if start, _ := decoder.ReadToken(); start.Kind() != '{' {
			return nil
		}
		for {
			key, _ := decoder.ReadToken()
			if key.Kind() != '"' {
				return nil
			}
			if key.String() == name {
				break
			}
			if decoder.SkipValue() != nil {
				return nil
			}
		}
	}
	value, _ := decoder.ReadValue()
	return value
}
