// Package workflows holds the order, retries, timers and signals of aidr's work.
// It does no I/O and no detection.
//
// Programs start these by the names in package schema. A running workflow must
// survive an upgrade, so every change to the order of its steps goes behind
// workflow.GetVersion; the recorded histories in testdata fail otherwise.
package workflows
