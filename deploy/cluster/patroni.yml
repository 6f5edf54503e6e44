# The same file serves each of three nodes: `patroni patroni.yml`. The environment gives the rest.
#
#   PATRONI_NAME                        the node's own name
#   PATRONI_ETCD_HOSTS                  etcd's members, as host:port with commas between
#   PATRONI_RESTAPI_LISTEN              host:port of Patroni's API
#   PATRONI_RESTAPI_CONNECT_ADDRESS     the same, as other nodes reach it
#   PATRONI_POSTGRESQL_LISTEN           host:port of PostgreSQL
#   PATRONI_POSTGRESQL_CONNECT_ADDRESS  the same, as other nodes reach it
#   PATRONI_POSTGRESQL_BIN_DIR          such as /usr/lib/postgresql/15/bin
#   PATRONI_POSTGRESQL_DATA_DIR
#   PATRONI_POSTGRESQL_PGPASS           a file that Patroni may overwrite
#   PATRONI_SUPERUSER_USERNAME, PATRONI_SUPERUSER_PASSWORD
#   PATRONI_REPLICATION_USERNAME, PATRONI_REPLICATION_PASSWORD
#   PATRONI_RESTAPI_USERNAME, PATRONI_RESTAPI_PASSWORD
#
# Patroni 3.0.2 must not use etcd's v3 API (PATRONI_ETCD3_HOSTS). With it, a primary that wakes from a freeze
# can overwrite the leader key, and all that its successor has committed is lost.
scope: baccarat

bootstrap:
  # Read once, when the cluster is made. Change these later with `patronictl edit-config`.
  dcs:
    # A dead primary is replaced after about `ttl` seconds. Keep loop_wait + 2 * retry_timeout within it.
    ttl: 20
    loop_wait: 5
    retry_timeout: 5
    # BACCARAT_FAILOVER=synchronous rests on this: only a standby that has every confirmed commit is promoted.
    synchronous_mode: true
    # With no standby left, play goes on and nobody can be promoted. `true` would stop play instead.
    synchronous_mode_strict: false
    # What the synchronous standby lacks was never promised, so its lag must not keep it from being promoted.
    maximum_lag_on_failover: 1073741824
    postgresql:
      use_pg_rewind: true
      use_slots: true
      parameters:
        max_connections: 200
        synchronous_commit: 'on'
        # A node that stays away must not fill the primary's disk.
        max_slot_wal_keep_size: 8GB
  initdb:
    - encoding: UTF8
    - data-checksums

postgresql:
  # A former primary that cannot be rewound is copied afresh.
  remove_data_directory_on_rewind_failure: true
  basebackup:
    - checkpoint: fast
  # `samenet` admits the node's own subnets. Add those of HAProxy and the other nodes, if they differ.
  pg_hba:
    - host all all samenet scram-sha-256
    - host replication all samenet scram-sha-256
