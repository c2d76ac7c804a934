package embedded

import (
	"fmt"
	"net"
	"strconv"
	"time"

	"go.temporal.io/server/common/authorization"
	"go.temporal.io/server/common/cluster"
	"go.temporal.io/server/common/config"
	dc "go.temporal.io/server/common/dynamicconfig"
	"go.temporal.io/server/common/log"
	"go.temporal.io/server/common/membership/static"
	"go.temporal.io/server/common/metrics"
	"go.temporal.io/server/common/primitives"
	"go.temporal.io/server/common/testing/freeport"
	"go.temporal.io/server/temporal"
	"go.uber.org/zap"

	"github.com/aidr/aidr/internal/embedded/folder"
)

const (
	loopback    = "127.0.0.1"
	clusterName = "active"
)

// tuning suits one process on a laptop, where the defaults suit a cluster.
var tuning = dc.StaticClient{
	dc.EnableServerVersionCheck.Key():                     false, // it would call home
	dc.MatchingNumTaskqueueReadPartitions.Key():           1,
	dc.MatchingNumTaskqueueWritePartitions.Key():          1,
	dc.HistoryCacheHostLevelMaxSize.Key():                 2000,
	dc.WorkflowIdReuseMinimalInterval.Key():               time.Duration(0),
	dc.FrontendMaxNamespaceVisibilityRPSPerInstance.Key(): 200,
	dc.TaskQueueScannerEnabled.Key():                      false,
	dc.HistoryScannerEnabled.Key():                        false,
	// Progress through the task queues is saved often, or each short run would
	// repeat the tasks of the one before.
	dc.ShardUpdateMinInterval.Key():                  2 * time.Second,
	dc.ShardFirstUpdateInterval.Key():                2 * time.Second,
	dc.TransferProcessorUpdateAckInterval.Key():      2 * time.Second,
	dc.TimerProcessorUpdateAckInterval.Key():         2 * time.Second,
	dc.VisibilityProcessorUpdateAckInterval.Key():    2 * time.Second,
	dc.TransferProcessorSchedulerWorkerCount.Key():   32,
	dc.TimerProcessorSchedulerWorkerCount.Key():      4,
	dc.VisibilityProcessorSchedulerWorkerCount.Key(): 4,
}

type server struct {
	temporal temporal.Server
}

// start runs the server. The caller holds the folder's lock.
func start(dir folder.Folder, logger *zap.Logger) (*server, error) {
	persistence, err := openDatabases(dir)
	if err != nil {
		return nil, err
	}
	services := map[string]config.Service{}
	hosts := map[primitives.ServiceName]static.Hosts{}
	frontendPort := lastPortIfFree(dir)
	for _, name := range temporal.DefaultServices {
		port := frontendPort
		if name != string(primitives.FrontendService) {
			port = freeport.MustGetFreePort()
		}
		services[name] = config.Service{RPC: config.RPC{GRPCPort: port, BindOnIP: loopback}}
		hosts[primitives.ServiceName(name)] = static.SingleLocalHost(address(port))
	}
	srv, err := temporal.NewServer(
		temporal.WithConfig(serverConfig(dir, persistence, services, address(frontendPort))),
		temporal.ForServices(temporal.DefaultServices),
		temporal.WithStaticHosts(hosts),
		temporal.WithLogger(log.NewZapLogger(logger.Named("temporal").WithOptions(zap.IncreaseLevel(zap.ErrorLevel)))),
		temporal.WithCustomMetricsHandler(metrics.NoopMetricsHandler),
		temporal.WithDynamicConfigClient(tuning),
		temporal.WithAuthorizer(authorization.NewNoopAuthorizer()), // mutual TLS is the gate
	)
	if err == nil {
		err = srv.Start()
	}
	if err == nil {
		err = dir.SetAddress(address(frontendPort))
	}
	if err != nil {
		return nil, fmt.Errorf("start Temporal in %s: %w", dir, err)
	}
	return &server{temporal: srv}, nil
}

func (s *server) stop() error { return s.temporal.Stop() }

func serverConfig(dir folder.Folder, persistence config.Persistence, services map[string]config.Service, frontend string) *config.Config {
	key := dir.KeyFile()
	mutual := config.GroupTLS{
		Server: config.ServerTLS{CertFile: key, KeyFile: key, ClientCAFiles: []string{key}, RequireClientAuth: true},
		Client: config.ClientTLS{ServerName: folder.ServerName, RootCAFiles: []string{key}},
	}
	return &config.Config{
		Global: config.Global{
			Membership: config.Membership{BroadcastAddress: loopback, MaxJoinDuration: time.Minute}, // the start gets twice this: a laptop may be busy
			TLS: config.RootTLS{
				Internode: mutual, Frontend: mutual,
				SystemWorker: config.WorkerTLS{CertFile: key, KeyFile: key, Client: mutual.Client},
			},
		},
		Persistence: persistence,
		Services:    services,
		ClusterMetadata: &cluster.Config{
			FailoverVersionIncrement: 10,
			MasterClusterName:        clusterName,
			CurrentClusterName:       clusterName,
			ClusterInformation: map[string]cluster.ClusterInformation{
				clusterName: {Enabled: true, InitialFailoverVersion: 1, RPCAddress: frontend},
			},
		},
		PublicClient: config.PublicClient{HostPort: frontend},
	}
}

// lastPortIfFree keeps the address steady for people who point Temporal's own tools at it.
func lastPortIfFree(dir folder.Folder) int {
	if last, err := dir.Address(); err == nil {
		if _, port, err := net.SplitHostPort(last); err == nil {
			if l, err := net.Listen("tcp", net.JoinHostPort(loopback, port)); err == nil {
				defer l.Close()
				return l.Addr().(*net.TCPAddr).Port
			}
		}
	}
	return freeport.MustGetFreePort()
}

func address(port int) string { return net.JoinHostPort(loopback, strconv.Itoa(port)) }
