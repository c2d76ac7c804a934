// Package logging builds aidr's zap loggers. Log lines carry ids, never
// transcript text.
package logging

import (
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"

	"go.temporal.io/sdk/log"
	"go.uber.org/zap"
	"go.uber.org/zap/exp/zapslog"
	"go.uber.org/zap/zapcore"
)

// maxFileBytes is the size at which the log file is set aside, when next opened.
const maxFileBytes = 8 << 20

// New logs JSON lines to w.
func New(w io.Writer) *zap.Logger {
	format := zap.NewProductionEncoderConfig()
	format.EncodeTime = zapcore.RFC3339TimeEncoder
	core := zapcore.NewCore(zapcore.NewJSONEncoder(format), zapcore.Lock(zapcore.AddSync(w)), zap.InfoLevel)
	// A log that cannot be written, on a full disk say, must not flood the terminal.
	return zap.New(core, zap.ErrorOutput(zapcore.AddSync(io.Discard)))
}

// Path is the log file of a data folder.
func Path(dataDir string) string { return filepath.Join(dataDir, "aidr.log") }

// OpenFile opens a data folder's log for appending.
func OpenFile(dataDir string) (*os.File, error) {
	path := Path(dataDir)
	if info, err := os.Stat(path); err == nil && info.Size() > maxFileBytes {
		_ = os.Rename(path, path+".1") // if this fails, the log grows until the next try
	}
	f, err := os.OpenFile(path, os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	if err != nil {
		return nil, fmt.Errorf("open the log: %w", err)
	}
	return f, nil
}

// Temporal adapts l for Temporal's SDK, which adds workflow ids to each line.
func Temporal(l *zap.Logger) log.Logger {
	return log.NewStructuredLogger(slog.New(zapslog.NewHandler(l.Core(), zapslog.AddStacktraceAt(slog.LevelError+1))))
}
