package embedded

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"go.temporal.io/server/common/config"
	sqliteplugin "go.temporal.io/server/common/persistence/sql/sqlplugin/sqlite"
	"go.temporal.io/server/schema/sqlite"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/aidr/aidr/internal/embedded/folder"
	"github.com/aidr/aidr/internal/namespace"
	"github.com/aidr/aidr/internal/safefile"
	"github.com/aidr/aidr/internal/sqlitefile"
)

// schemaVersion is recorded beside the databases, because the server neither
// checks nor migrates its SQLite schema.
const schemaVersion = sqlite.Version + "/" + sqlite.VisibilityVersion

const (
	executionsFile = "executions.db"
	visibilityFile = "visibility.db"
	versionFile    = "version"
)

// openDatabases creates the databases on first use, and checks their version.
func openDatabases(dir folder.Folder) (config.Persistence, error) {
	db := filepath.Join(string(dir), "db")
	version, err := os.ReadFile(filepath.Join(db, versionFile))
	if errors.Is(err, fs.ErrNotExist) {
		version, err = []byte(schemaVersion), createDatabases(db)
	}
	if err != nil {
		return config.Persistence{}, fmt.Errorf("create Temporal's database: %w", err)
	}
	if found := strings.TrimSpace(string(version)); found != schemaVersion {
		return config.Persistence{}, fmt.Errorf("the Temporal database in %s has schema %s, and this aidr needs %s; "+
			"use the aidr that wrote it, or delete that folder, which loses unfinished work but no verdict", db, found, schemaVersion)
	}
	return config.Persistence{
		DefaultStore:     "executions",
		VisibilityStore:  "visibility",
		NumHistoryShards: 1,
		DataStores: map[string]config.DataStore{
			"executions": {SQL: tuned(filepath.Join(db, executionsFile))},
			"visibility": {SQL: tuned(filepath.Join(db, visibilityFile))},
		},
	}, nil
}

// createDatabases works under another name, so that a kill cannot leave half a schema.
func createDatabases(db string) error {
	draft := db + ".new"
	if err := os.RemoveAll(draft); err != nil {
		return err
	}
	if err := safefile.Write(filepath.Join(draft, versionFile), []byte(schemaVersion+"\n")); err != nil {
		return err
	}
	quick := func(name string) *config.SQL {
		return database(filepath.Join(draft, name), map[string]string{"journal_mode": "memory", "synchronous": "off"})
	}
	for _, name := range []string{executionsFile, visibilityFile} {
		if err := sqlitefile.Touch(filepath.Join(draft, name)); err != nil {
			return err
		}
		if err := sqlite.SetupSchema(quick(name)); err != nil {
			return err
		}
	}
	if err := dropIndexes(filepath.Join(draft, visibilityFile)); err != nil {
		return err
	}
	ns, err := sqlite.NewNamespaceConfig(clusterName, folder.Namespace, false, namespace.Attributes)
	if err != nil {
		return err
	}
	ns.Detail.Config.Retention = durationpb.New(namespace.Retention)
	if err := sqlite.CreateNamespaces(quick(executionsFile), ns); err != nil {
		return err
	}
	return os.Rename(draft, db)
}

// dropIndexes keeps 3 of some 60 indexes of visibility. Writing them all is the server's
// largest cost for each session, and one host's rare queries do well enough without.
func dropIndexes(path string) error {
	db, err := sql.Open("sqlite", "file:"+sqlitefile.Escape(path)+"?_pragma=synchronous(off)")
	if err != nil {
		return err
	}
	defer db.Close()
	var drops string
	err = db.QueryRow(`SELECT group_concat('DROP INDEX ' || name, ';') FROM sqlite_schema
		WHERE type = 'index' AND sql IS NOT NULL AND name NOT IN ('default_idx', 'by_workflow_id', 'by_workflow_type')`).Scan(&drops)
	if err == nil {
		_, err = db.Exec("BEGIN;" + drops + ";COMMIT")
	}
	return err
}

func tuned(path string) *config.SQL {
	return database(path, map[string]string{
		"journal_mode": "wal", "synchronous": "normal", "temp_store": "memory", "busy_timeout": "10000",
		"cache_size": "-16384", "wal_autocheckpoint": "4000", "journal_size_limit": "16777216",
	})
}

func database(path string, pragmas map[string]string) *config.SQL {
	return &config.SQL{PluginName: sqliteplugin.PluginName, DatabaseName: sqlitefile.Escape(path), ConnectAttributes: pragmas}
}
