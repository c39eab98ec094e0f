package server

import (
	"bytes"
	"sync"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

const (
	// scoutDelay is how long the read loop may be away before a scout reads ahead.
	scoutDelay = 200 * time.Millisecond
	// exitGrace is the time left for the messages that came before the client left.
	exitGrace = time.Second
	// leastHeader is the size below which buffered bytes are no waiting message.
	leastHeader = len("Content-Length: 0\r\n\r\n")
)

// inbox holds messages that were read ahead. The read loop handles messages
// itself, since a hand-off would cost a good part of a keystroke. While it is
// busy, or stuck on a client that does not read, a scout reads on in its place
// and notices when the client leaves.
type inbox struct {
	mu    sync.Mutex
	queue []delivery
	// scouting is closed when the scout stops, and nil while there is none.
	scouting chan struct{}
	// hungry is set while the read loop waits for a message.
	hungry bool
	// scoutDue is set while a timer runs for the scout.
	scoutDue bool
}

type delivery struct {
	message jsonrpc2.Message
	err     error
}

// next gives the read loop its next message.
func (st *stream) next() (jsonrpc2.Message, error) {
	box := &st.inbox
	box.mu.Lock()
	defer box.mu.Unlock()
	if len(box.queue) == 0 {
		st.await()
	}
	next := box.queue[0]
	box.queue[0] = delivery{}
	box.queue = box.queue[1:]
	if !box.scoutDue {
		box.scoutDue = true
		time.AfterFunc(scoutDelay, st.scout)
	}
	return next.message, next.err
}

// waitingRequest returns the method of the one request that has come but is not yet read, or "".
func (st *stream) waitingRequest() string {
	box := &st.inbox
	box.mu.Lock()
	defer box.mu.Unlock()
	if box.scouting != nil || len(box.queue) > 0 || st.in.Buffered() < leastHeader {
		return ""
	}
	buffered, _ := st.in.Peek(st.in.Buffered())
	_, body, _ := bytes.Cut(buffered, []byte("\r\n\r\n"))
	message, _ := jsonrpc2.DecodeMessage(body)
	if call, ok := message.(*jsonrpc2.Call); ok {
		return call.Method()
	}
	return ""
}

// await fills the empty queue, and opens the gate if that means waiting.
func (st *stream) await() {
	box := &st.inbox
	if box.scouting != nil || st.in.Buffered() < leastHeader {
		st.server.rest()
		st.server.gate.Unlock()
		defer st.server.gate.Lock()
	}
	box.hungry = true
	if scouting := box.scouting; scouting != nil {
		box.mu.Unlock()
		<-scouting
		box.mu.Lock()
	} else {
		st.receive()
	}
	box.hungry = false
}

// receive queues one message. The inbox is unlocked while it reads.
func (st *stream) receive() delivery {
	st.inbox.mu.Unlock()
	message, err := st.readMessage()
	st.inbox.mu.Lock()
	next := delivery{message, err}
	st.inbox.queue = append(st.inbox.queue, next)
	return next
}

// scout reads until the read loop has caught up, or the client has left.
func (st *stream) scout() {
	box := &st.inbox
	box.mu.Lock()
	defer box.mu.Unlock()
	box.scoutDue = false
	if box.hungry || box.scouting != nil {
		return
	}
	box.scouting = make(chan struct{})
	for !box.hungry {
		if st.foreseeEnd(st.receive()) {
			break
		}
	}
	close(box.scouting)
	box.scouting = nil
}

// foreseeEnd reports whether a delivery is the client's last, and then sets a
// deadline for all that is still to do.
func (st *stream) foreseeEnd(next delivery) bool {
	if call, ok := next.message.(*jsonrpc2.Call); ok && call.Method() == protocol.MethodShutdown {
		st.server.shutdownAsked.Store(true)
	}
	if told, ok := next.message.(*jsonrpc2.Notification); next.err == nil && (!ok || told.Method() != protocol.MethodExit) {
		return false
	}
	time.AfterFunc(exitGrace, st.server.stop)
	return true
}
