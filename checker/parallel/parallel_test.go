package parallel

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
)

func TestEachNumberComesOnce(t *testing.T) {
	for _, n := range []int{0, 1, 31, 32, 33, 1000} {
		calls := make([]atomic.Int32, n)
		For(n, func(i int) { calls[i].Add(1) })
		Runs(n, func(i int) { calls[i].Add(10) })
		for i := range calls {
			if got := calls[i].Load(); got != 11 {
				t.Fatalf("number %d of %d: got %d, want 11", i, n, got)
			}
		}
	}
}

func TestAPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if cause := fmt.Sprint(recover()); !strings.HasPrefix(cause, "broken") {
			t.Errorf("got %s", cause)
		}
	}()
	fail := func() { panic("broken") }
	Do(fail, fail, fail)
}
