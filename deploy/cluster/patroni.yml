# Run `patroni patroni.yml` with this same file on each of three nodes, and set these environment variables:
#
#   PATRONI_NAME                        the node's own name
#   PATRONI_ETCD3_HOSTS                 etcd's members, as host:port, separated by commas
#   PATRONI_RESTAPI_LISTEN              host:port of Patroni's API
#   PATRONI_RESTAPI_CONNECT_ADDRESS     host:port at which other nodes reach that API
#   PATRONI_POSTGRESQL_LISTEN           host:port of PostgreSQL
#   PATRONI_POSTGRESQL_CONNECT_ADDRESS  host:port at which other nodes reach PostgreSQL
#   PATRONI_POSTGRESQL_BIN_DIR          such as /usr/lib/postgresql/15/bin
#   PATRONI_POSTGRESQL_DATA_DIR
#   PATRONI_POSTGRESQL_PGPASS           a file that Patroni may overwrite
#   PATRONI_SUPERUSER_USERNAME, PATRONI_SUPERUSER_PASSWORD
#   PATRONI_REPLICATION_USERNAME, PATRONI_REPLICATION_PASSWORD
#   PATRONI_RESTAPI_USERNAME, PATRONI_RESTAPI_PASSWORD
#
# Use Patroni 3.0.3 or later. With 3.0.2 and etcd's v3 API, a primary that wakes from a freeze can overwrite
# the leader key, and everything that the new primary has committed is then lost.
scope: baccarat

bootstrap:
  # Patroni reads these only when it creates the cluster. Change them later with `patronictl edit-config`.
  dcs:
    # A dead primary is replaced after about `ttl` seconds. Keep loop_wait + 2 * retry_timeout at or below `ttl`.
    ttl: 20
    loop_wait: 5
    retry_timeout: 5
    # BACCARAT_FAILOVER=synchronous depends on this: Patroni promotes only a standby that has every confirmed commit.
    synchronous_mode: true
    # When no standby is left, play continues and no node can be promoted. `true` would stop play instead.
    synchronous_mode_strict: false
    # Whatever the synchronous standby lacks was never confirmed to a client, so its lag must not prevent its promotion.
    maximum_lag_on_failover: 1073741824
    postgresql:
      use_pg_rewind: true
      use_slots: true
      parameters:
        max_connections: 200
        synchronous_commit: 'on'
        # This limits the WAL that is kept for an absent node, so that it cannot fill the primary's disk.
        max_slot_wal_keep_size: 8GB
        # No slot keeps WAL for a former primary. If the new primary has dropped the WAL since the failover, the
        # rewound node stays at "the database system is starting up" for good. Patroni's default is only 128MB.
        wal_keep_size: 8GB
  initdb:
    - encoding: UTF8
    - data-checksums

postgresql:
  # A former primary that cannot be rewound gets a new copy of the data.
  remove_data_directory_on_rewind_failure: true
  basebackup:
    - checkpoint: fast
  # `samenet` admits the node's own subnets. Add the subnets of HAProxy and the other nodes, if they differ.
  pg_hba:
    - host all all samenet scram-sha-256
    - host replication all samenet scram-sha-256
