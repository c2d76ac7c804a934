// Package schema holds the data that aidr stores and prints, and the names of
// its workflows, signals, queues and search attributes.
//
// Start with [AgentEvent], one thread of an agent's work, and [Verdict], what
// aidr concluded about it. To have a session judged, send [SignalSubmit] to
// [SessionWorkflowID] with signal-with-start.
//
// JSON field names here are stable: later releases add fields and never rename
// or remove one.
package schema
