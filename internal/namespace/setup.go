package namespace

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"go.temporal.io/api/serviceerror"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	"google.golang.org/protobuf/types/known/durationpb"
)

const settleEvery = 250 * time.Millisecond

// SetUp creates the namespace and its search attributes on an external cluster, if
// they are missing, and waits until they can be used. Many processes may call it at once.
// It needs no rights beyond a worker's when an operator has done the same by hand.
func SetUp(ctx context.Context, c client.Client, name string) error {
	if Usable(ctx, c, name) == nil {
		return nil
	}
	if err := create(ctx, c, name); err != nil {
		return fmt.Errorf("set up Temporal namespace %q: %w; check the credentials, or create the namespace by hand", name, err)
	}
	// A cluster's caches take seconds to learn of both, and of two processes that add
	// attributes at once, one may undo the other.
	for {
		err := RegisterAttributes(ctx, c, name)
		if refused(err) {
			return fmt.Errorf("%w; add them by hand: %s", err, describeAttributes())
		} else if err == nil {
			if err = Usable(ctx, c, name); err == nil {
				return nil
			}
		}
		select {
		case <-time.After(settleEvery):
		case <-ctx.Done():
			return fmt.Errorf("set up Temporal namespace %q: %w; it needs the search attributes %s", name, err, describeAttributes())
		}
	}
}

func create(ctx context.Context, c client.Client, name string) error {
	_, err := c.WorkflowService().DescribeNamespace(ctx, &workflowservice.DescribeNamespaceRequest{Namespace: name})
	if _, absent := errors.AsType[*serviceerror.NamespaceNotFound](err); !absent {
		return err
	}
	_, err = c.WorkflowService().RegisterNamespace(ctx, &workflowservice.RegisterNamespaceRequest{
		Namespace: name, Description: "aidr: detection and response for AI agents",
		WorkflowExecutionRetentionPeriod: durationpb.New(Retention),
	})
	if _, raced := errors.AsType[*serviceerror.NamespaceAlreadyExists](err); raced {
		return nil
	}
	return err
}

// Usable returns why the namespace is not set up, by a query that names every attribute.
func Usable(ctx context.Context, c client.Client, name string) error {
	terms := []string{"WorkflowId = 'none'"}
	for attribute := range Attributes {
		terms = append(terms, attribute+" = 'none'")
	}
	_, err := c.ListWorkflow(ctx, &workflowservice.ListWorkflowExecutionsRequest{Namespace: name, PageSize: 1, Query: strings.Join(terms, " AND ")})
	return err
}

func refused(err error) bool {
	_, denied := errors.AsType[*serviceerror.PermissionDenied](err)
	_, unoffered := errors.AsType[*serviceerror.Unimplemented](err)
	_, invalid := errors.AsType[*serviceerror.InvalidArgument](err)
	return denied || unoffered || invalid
}

func describeAttributes() string {
	names := slices.Sorted(maps.Keys(Attributes))
	for i, name := range names {
		names[i] = fmt.Sprintf("%s (%s)", name, Attributes[name])
	}
	return strings.Join(names, ", ")
}
