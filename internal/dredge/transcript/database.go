package transcript

import (
	"bytes"
	"context"
	"database/sql"

	"github.com/aidr/aidr/internal/dredge/jsonv"
)

// Store is one kind of SQLite database that holds transcripts.
type Store struct {
	// Name is the source of its threads.
	Name string
	// Tables are those that it must have.
	Tables []string
	// Read passes on each session with its subagents, and stops at emit's error.
	Read func(ctx context.Context, db *Database, emit func([]*Thread) error) error
	// Has is a query for a row that exists if the session with the given id is held.
	Has string
}

// Database is one consistent view of a SQLite file.
type Database struct {
	Env
	Path string
	Tx   *sql.Tx
}

// Each calls row with the columns, as text, of each row of a query. They last until the next row.
func (db *Database) Each(ctx context.Context, query string, args []any, row func(columns []sql.RawBytes)) error {
	rows, err := db.Tx.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }()
	names, err := rows.Columns()
	if err != nil {
		return err
	}
	columns, targets := make([]sql.RawBytes, len(names)), make([]any, len(names))
	for i := range columns {
		targets[i] = &columns[i]
	}
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return err
		}
		row(columns)
	}
	return rows.Err()
}

// Row parses the JSON that a row of the thread holds. One that cannot be read is a gap.
func (t *Thread) Row(data []byte) jsonv.Value {
	var v jsonv.Value
	var err error
	switch t.size += int64(len(data)); {
	case len(data) > MaxLine:
		err = ErrLineLimit
	case t.size > MaxFile:
		err = ErrFileLimit
	default:
		v, _, err = new(jsonv.Doc).Parse(bytes.Clone(data))
	}
	if err != nil {
		t.Gap(0, "a row cannot be read: "+err.Error())
		return jsonv.Value{}
	}
	return v
}

// Families groups session ids so that each goes with its topmost ancestor, keeping their order.
func Families(ids []string, parents map[string]string) [][]string {
	const maxDepth = 64 // ends a loop
	var families [][]string
	index := map[string]int{}
	for _, id := range ids {
		root := id
		for n := 0; n < maxDepth && parents[root] != ""; n++ {
			root = parents[root]
		}
		if _, ok := index[root]; !ok {
			index[root], families = len(families), append(families, nil)
		}
		families[index[root]] = append(families[index[root]], id)
	}
	return families
}

// EmitFamilies reads each family of sessions and passes it on, without those that are empty.
func EmitFamilies(families [][]string, read func(id string) (*Thread, error), emit func([]*Thread) error) error {
	for _, family := range families {
		var threads []*Thread
		for _, id := range family {
			t, err := read(id)
			if err != nil {
				t.Gap(0, "the rest cannot be read: "+err.Error())
			}
			if len(t.Messages) > 0 || len(t.Gaps) > 0 {
				threads = append(threads, t)
			}
		}
		if err := emit(threads); err != nil {
			return err
		}
	}
	return nil
}
