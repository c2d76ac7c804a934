// Package namespace sets a Temporal namespace up for aidr.
package namespace

import (
	"context"
	"errors"
	"fmt"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/operatorservice/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/client"

	"github.com/aidr/aidr/schema"
)

// Retention is how long Temporal keeps a closed workflow.
const Retention = 30 * 24 * time.Hour

// Attributes are the search attributes that the workflows set.
var Attributes = map[string]enums.IndexedValueType{
	schema.AttrVerdict:   enums.INDEXED_VALUE_TYPE_KEYWORD,
	schema.AttrTechnique: enums.INDEXED_VALUE_TYPE_KEYWORD,
	schema.AttrSource:    enums.INDEXED_VALUE_TYPE_KEYWORD,
	schema.AttrMethod:    enums.INDEXED_VALUE_TYPE_KEYWORD,
	schema.AttrHost:      enums.INDEXED_VALUE_TYPE_KEYWORD,
	schema.AttrRules:     enums.INDEXED_VALUE_TYPE_KEYWORD,
	schema.AttrServers:   enums.INDEXED_VALUE_TYPE_KEYWORD_LIST,
}

// RegisterAttributes adds those that the namespace lacks. It runs at every start,
// because setting an unknown attribute stalls a workflow with no error.
func RegisterAttributes(ctx context.Context, c client.Client, name string) error {
	known, err := c.OperatorService().ListSearchAttributes(ctx, &operatorservice.ListSearchAttributesRequest{Namespace: name})
	if err != nil {
		return fmt.Errorf("list the search attributes of namespace %q: %w", name, err)
	}
	missing := map[string]enums.IndexedValueType{}
	for attribute, kind := range Attributes {
		if _, ok := known.GetCustomAttributes()[attribute]; !ok {
			missing[attribute] = kind
		}
	}
	if len(missing) == 0 {
		return nil
	}
	_, err = c.OperatorService().AddSearchAttributes(ctx, &operatorservice.AddSearchAttributesRequest{Namespace: name, SearchAttributes: missing})
	if _, raced := errors.AsType[*serviceerror.AlreadyExists](err); err != nil && !raced {
		return fmt.Errorf("add search attributes to namespace %q: %w", name, err)
	}
	return nil
}
