package index_test

import (
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/aidr/aidr/internal/cluster/clustertest"
	"github.com/aidr/aidr/internal/index"
	"github.com/aidr/aidr/internal/index/indextest"
)

func TestPostgres(t *testing.T) {
	server := clustertest.LaunchPostgres(t)
	server.Wait()
	indextest.Contract(t, func(t *testing.T) *index.Index {
		x, err := index.OpenPostgres(t.Context(), server.Database(t))
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = x.Close() })
		return x
	})

	t.Run("workers that start together create the tables once", func(t *testing.T) {
		url, workers := server.Database(t), new(errgroup.Group)
		for range 6 {
			workers.Go(func() error {
				x, err := index.OpenPostgres(t.Context(), url)
				if err != nil {
					return err
				}
				return x.Close()
			})
		}
		if err := workers.Wait(); err != nil {
			t.Error(err)
		}
	})
	t.Run("errors do not hold the password", func(t *testing.T) {
		for _, password := range []string{"hunter2", "hunter2%zz"} {
			url := strings.Replace(server.Database(t), "aidr:", "aidr:"+password, 1)
			if _, err := index.OpenPostgres(t.Context(), url); err == nil || strings.Contains(err.Error(), "hunter2") {
				t.Errorf("got %v", err)
			}
		}
	})
}
