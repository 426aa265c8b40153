package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"taquin/internal/invalid"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/contrib/envconfig"
	"go.temporal.io/sdk/log"
)

// The server and the queue that are used unless others are named.
const (
	DefaultAddress = "127.0.0.1:7233"
	DefaultQueue   = "taquin"
)

// Server says where jobs run. What it leaves empty, and TLS and credentials, come
// from Temporal's environment variables and configuration file.
type Server struct {
	Address, Namespace string
	// Queue joins jobs to workers.
	Queue string
	// Logger receives the SDK's messages.
	Logger log.Logger
}

// Client is a connection to a server.
type Client struct {
	Server
	temporal client.Client
}

// requestTimeout bounds each request, with the SDK's retries of it.
const requestTimeout = 20 * time.Second

// Dial connects to a server. The caller must Close the client.
func Dial(ctx context.Context, server Server) (*Client, error) {
	options, err := envconfig.LoadDefaultClientOptions()
	if err != nil {
		return nil, fmt.Errorf("reading Temporal's settings: %w", err)
	}
	c := &Client{Server: server}
	c.Address = cmp.Or(c.Address, options.HostPort, DefaultAddress)
	c.Namespace = cmp.Or(c.Namespace, options.Namespace, client.DefaultNamespace)
	c.Queue = cmp.Or(c.Queue, DefaultQueue)
	options.HostPort, options.Namespace = c.Address, c.Namespace
	options.DataConverter, options.Logger = newConverter(), c.Logger
	c.temporal, err = client.DialContext(ctx, options)
	if err != nil {
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("cannot reach a Temporal server at %s: %w\n"+
			"Start one with 'temporal server start-dev', or name yours with --address or TEMPORAL_ADDRESS", c.Address, err))
	}
	return c, nil
}

// Close ends the connection.
func (c *Client) Close() { c.temporal.Close() }

// explain names the server in an error of a request.
func (c *Client) explain(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("the Temporal server at %s: %w", c.Address, err)
}

func (c *Client) explainJob(job string, err error) error {
	if _, missing := errors.AsType[*serviceerror.NotFound](err); missing {
		return invalid.Errorf("job %q is unknown in the namespace %s at %s, or is past its retention", job, c.Namespace, c.Address)
	}
	return c.explain(err)
}

// A name has no slash, which begins the names of a job's children.
var validName = regexp.MustCompile(`^[\pL\pN][\pL\pN._-]{0,99}$`)

// Submit starts a job, and returns its name. An empty name is replaced by a new one.
func (c *Client) Submit(ctx context.Context, name string, s *Submission) (string, error) {
	name = cmp.Or(name, time.Now().Format("20060102-150405-")+strings.ToLower(rand.Text()[:4]))
	if !validName.MatchString(name) {
		return "", invalid.Errorf("job %q: a name has up to 100 letters, digits, dots, hyphens and underscores", name)
	}
	run, err := c.temporal.ExecuteWorkflow(ctx, client.StartWorkflowOptions{
		ID: name, TaskQueue: c.Queue,
		WorkflowTaskTimeout:                      min(max(s.manifest.Settings.LostAfter, 5*time.Second), 2*time.Minute),
		WorkflowIDReusePolicy:                    enums.WORKFLOW_ID_REUSE_POLICY_REJECT_DUPLICATE,
		WorkflowExecutionErrorWhenAlreadyStarted: true,
		Memo:                                     map[string]any{progressMemo: progress{Boards: s.manifest.Boards}},
	}, jobWorkflow, s.manifest)
	if _, taken := errors.AsType[*serviceerror.WorkflowExecutionAlreadyStarted](err); taken {
		return "", invalid.Errorf("job %q exists already; choose another name", name)
	} else if err != nil {
		return "", c.explain(err)
	}
	for _, p := range s.pages {
		if err := c.temporal.SignalWorkflow(ctx, name, run.GetRunID(), pageSignal, p); err != nil {
			return "", fmt.Errorf("the submission of job %s broke off, so it will not run: %w", name, c.explain(err))
		}
	}
	return name, nil
}

// Cancel ends a job, and reports false if it had ended already. Its answers stay.
func (c *Client) Cancel(ctx context.Context, job string) (bool, error) {
	described, err := c.describeJob(ctx, job)
	if err != nil || stateOf(described) != Running {
		return false, err
	}
	// Unlike a request to cancel, this needs no worker. The server ends the children.
	return true, c.explainJob(job, c.temporal.TerminateWorkflow(ctx, job, "", "cancelled by solve-cluster"))
}
