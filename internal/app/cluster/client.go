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

func (s Server) options() (client.Options, error) {
	options, err := envconfig.LoadDefaultClientOptions()
	if err != nil {
		return options, fmt.Errorf("reading Temporal's settings: %w", err)
	}
	options.HostPort = cmp.Or(s.Address, options.HostPort, DefaultAddress)
	options.Namespace = cmp.Or(s.Namespace, options.Namespace, client.DefaultNamespace)
	options.DataConverter, options.Logger = newConverter(), s.Logger
	return options, nil
}

// Client is a connection to a server.
type Client struct {
	temporal                  client.Client
	address, namespace, queue string
}

// requestTimeout bounds each request, with the SDK's retries of it.
const requestTimeout = 20 * time.Second

// Dial connects to a server. The caller must Close the client.
func Dial(ctx context.Context, server Server) (*Client, error) {
	options, err := server.options()
	if err != nil {
		return nil, err
	}
	c := &Client{address: options.HostPort, namespace: options.Namespace, queue: cmp.Or(server.Queue, DefaultQueue)}
	c.temporal, err = client.DialContext(ctx, options)
	if err != nil {
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("cannot reach a Temporal server at %s: %w\n"+
			"Start one with 'temporal server start-dev', or name yours with --address or TEMPORAL_ADDRESS", c.address, err))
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
	return fmt.Errorf("the Temporal server at %s: %w", c.address, err)
}

// ErrName marks the errors that come from a job's name.
var ErrName = errors.New("job")

func (c *Client) explainJob(job string, err error) error {
	if _, missing := errors.AsType[*serviceerror.NotFound](err); missing {
		return fmt.Errorf("%w %q is unknown in the namespace %s at %s, or is past its retention", ErrName, job, c.namespace, c.address)
	}
	return c.explain(err)
}

// A name has no slash, which begins the names of a job's children.
var validName = regexp.MustCompile(`^[\pL\pN][\pL\pN._-]{0,99}$`)

// Submit starts a job, and returns its name. An empty name is replaced by a new one.
func (c *Client) Submit(ctx context.Context, name string, s *Submission) (string, error) {
	name = cmp.Or(name, time.Now().Format("20060102-150405-")+strings.ToLower(rand.Text()[:4]))
	if !validName.MatchString(name) {
		return "", fmt.Errorf("%w %q: a name has up to 100 letters, digits, dots, hyphens and underscores", ErrName, name)
	}
	run, err := c.temporal.ExecuteWorkflow(ctx, client.StartWorkflowOptions{
		ID: name, TaskQueue: c.queue,
		WorkflowTaskTimeout:                      min(max(s.manifest.Settings.LostAfter, 5*time.Second), 2*time.Minute),
		WorkflowIDReusePolicy:                    enums.WORKFLOW_ID_REUSE_POLICY_REJECT_DUPLICATE,
		WorkflowExecutionErrorWhenAlreadyStarted: true,
		Memo:                                     map[string]any{progressMemo: progress{Boards: s.Boards()}},
	}, jobWorkflow, s.manifest)
	if _, taken := errors.AsType[*serviceerror.WorkflowExecutionAlreadyStarted](err); taken {
		return "", fmt.Errorf("%w %q exists already; choose another name", ErrName, name)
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
