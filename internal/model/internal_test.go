package model

import (
	"testing"
	"time"
)

// The check is called as the dialer calls it, so nothing is dialled.
func TestOnlyPrivateAddressesPass(t *testing.T) {
	for address, want := range map[string]bool{
		"127.0.0.1:80": true, "[::1]:80": true, "10.1.2.3:80": true, "192.168.0.9:80": true,
		"100.100.1.1:80": true, "[fd00::1]:80": true, "[::ffff:10.0.0.1]:80": true,
		"203.0.113.7:443": false, "[2001:db8::1]:443": false, "[::ffff:198.51.100.1]:80": false, "[fe80::1]:80": false,
	} {
		if err := checkPrivate(address); (err == nil) != want {
			t.Errorf("%s: got %v, want allowed = %t", address, err, want)
		}
	}
}

func TestBreakerLetsCallsThroughAgain(t *testing.T) {
	var b breaker
	now := time.Now()
	for range failuresToOpen {
		if err := b.admit(now, time.Minute); err != nil {
			t.Fatalf("open too soon: %v", err)
		}
		b.failed(now, failure(Slow, "slow"), time.Minute)
	}
	if b.admit(now.Add(3*time.Minute), time.Minute) == nil {
		t.Error("a hung model was called again before its pause ended")
	}
	now = now.Add(5 * time.Minute)
	if b.admit(now, time.Minute) != nil || b.admit(now, time.Minute) == nil {
		t.Error("want exactly one trial after the pause")
	}
	if b.succeeded(); b.admit(now, time.Minute) != nil {
		t.Error("still open after a success")
	}
}
