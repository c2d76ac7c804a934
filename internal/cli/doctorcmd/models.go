package doctorcmd

import (
	"context"
	"slices"
	"strings"

	"github.com/aidr/aidr/internal/model"
	"github.com/aidr/aidr/schema"
)

func (d *doctor) checkModels(ctx context.Context) {
	var s schema.Settings
	d.cfg.Models.Apply(&s)
	if !s.UsesModels() {
		d.report("models", unused, "none is configured, so verdicts rest on evidence alone")
	}
	d.checkModel(ctx, "sifter", s.Sifter)
	d.checkModel(ctx, "inspector", s.Inspector)
	d.checkModel(ctx, "embedder", s.Embedder)
}

func (d *doctor) checkModel(ctx context.Context, tier string, m *schema.Model) {
	if m == nil {
		return
	}
	var info model.Info
	client, err := model.New(*m, d.cfg.Models.KeyFor(*m))
	if err == nil {
		info, err = client.Probe(ctx)
	}
	switch {
	case err != nil:
		d.report(tier, broken, "%v", err)
	case len(info.Models) > 0 && !slices.Contains(info.Models, m.Name) && !slices.Contains(info.Models, m.Name+":latest"): // Ollama adds the tag
		d.report(tier, warning, "%s answers, and lists %s but not %s", m.URL, strings.Join(info.Models, ", "), m.Name)
	default:
		d.report(tier, fine, "%s at %s, with a window of %d tokens", m.Name, m.URL, info.Context)
	}
}
