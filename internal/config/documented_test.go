package config_test

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/aidr/aidr/internal/config"
)

func TestEveryKeyIsInTheManual(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	var manual []byte
	for _, page := range pages {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		manual = append(manual, text...)
	}
	var walk func(path string, section reflect.Type)
	walk = func(path string, section reflect.Type) {
		switch section.Kind() {
		case reflect.Pointer, reflect.Slice, reflect.Map:
			walk(path, section.Elem())
		case reflect.Struct:
			for field := range section.Fields() {
				key, _, _ := strings.Cut(field.Tag.Get("yaml"), ",")
				if key == "" || key == "-" {
					continue
				}
				if !regexp.MustCompile(`\b` + key + "[:`]").Match(manual) {
					t.Errorf("the manual does not mention %s%s", path, key)
				}
				walk(path+key+".", field.Type)
			}
		}
	}
	walk("", reflect.TypeFor[config.Config]())
}
