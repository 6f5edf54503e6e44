# Alerts for baccarat-server. docs/operations.md says what to do about each.
# After a change, run `promtool test rules alerts.test.yml`.
groups:
  - name: baccarat-service
    rules:
      - alert: BaccaratDatabaseDown
        expr: baccarat_database_up == 0
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: The database does not answer, so requests get 503.

      - alert: BaccaratRecoveryNeeded
        expr: baccarat_recovery_needed == 1
        labels:
          severity: critical
        annotations:
          summary: The database was restored. Play has stopped until baccarat recover is run.

      - alert: BaccaratNoSynchronousStandby
        expr: baccarat_no_synchronous_standby == 1
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: Commits wait for no standby, so the cluster cannot fail over.

      - alert: BaccaratInternalErrors
        expr: increase(baccarat_refusals_total{code="internal-error"}[5m]) > 0
        labels:
          severity: warning
        annotations:
          summary: Requests got 500. The process log has the errors.

      - alert: BaccaratRequestsUnavailable
        expr: increase(baccarat_refusals_total{code="unavailable"}[5m]) > 0
        labels:
          severity: warning
        annotations:
          summary: Requests got 503. The database is slow, or the instance is overloaded.

      - alert: BaccaratWritesQueued
        expr: baccarat_queued_writes > 200
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: Writes keep waiting for a transaction.

      - alert: BaccaratConnectionsAwaited
        expr: baccarat_pool_connections{state="awaited"} > 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: Queries keep waiting for a database connection.

  - name: baccarat-audit-log
    rules:
      - alert: BaccaratLogLagging
        expr: baccarat_log_lag_seconds > 2
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: Records are not reaching the audit log.

      - alert: BaccaratRowsSetAside
        expr: baccarat_set_aside_rows > 0
        labels:
          severity: critical
        annotations:
          summary: Somebody wrote to the journal with SQL.

      - alert: BaccaratLogClockAhead
        expr: baccarat_log_clock_ahead_seconds > 10
        labels:
          severity: warning
        annotations:
          summary: The database's clock was set back, so new records carry a future time.

  - name: baccarat-tables
    rules:
      - alert: BaccaratTablesOverdue
        expr: baccarat_overdue_tables > 0
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: A table is not being dealt.

      - alert: BaccaratDealsLate
        expr: histogram_quantile(0.99, sum by (job, le) (rate(baccarat_timed_deal_lag_seconds_bucket[5m]))) > 0.5
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: Timed tables are dealt late.

      - alert: BaccaratBeaconDown
        expr: baccarat_beacon_up == 0
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: Beacon tables are waiting for the beacon.

  # Each wallet is judged alone, over all instances. The house's wallet has no brand.
  - name: baccarat-wallets
    rules:
      - alert: BaccaratWalletRejectsSignature
        expr: sum by (job, brand) (increase(baccarat_wallet_signature_rejections_total[5m])) > 0
        labels:
          severity: critical
        annotations:
          summary: "{{ with $labels.brand }}The wallet of brand {{ . }}{{ else }}The house's wallet{{ end }} rejects the signature of calls."

      - alert: BaccaratWalletGivesNoClearAnswer
        expr: |
          sum by (job, brand) (increase(baccarat_wallet_calls_total{outcome="unknown"}[5m])) >= 5
          and
          sum by (job, brand) (increase(baccarat_wallet_calls_total{outcome="unknown"}[5m]))
            > 0.1 * sum by (job, brand) (increase(baccarat_wallet_calls_total[5m]))
        labels:
          severity: critical
        annotations:
          summary: "{{ with $labels.brand }}The wallet of brand {{ . }}{{ else }}The house's wallet{{ end }} gives no clear answer to over a tenth of its calls."

      - alert: BaccaratWalletRefusesEveryDebit
        expr: |
          sum by (job, brand) (increase(baccarat_wallet_calls_total{kind="debit", outcome="refused"}[10m])) >= 10
          unless
          sum by (job, brand) (increase(baccarat_wallet_calls_total{kind="debit", outcome="confirmed"}[10m])) > 0
        labels:
          severity: critical
        annotations:
          summary: "{{ with $labels.brand }}The wallet of brand {{ . }}{{ else }}The house's wallet{{ end }} refuses every debit."

      - alert: BaccaratWalletLagging
        expr: max by (job, brand) (baccarat_wallet_lag_seconds) > 60
        labels:
          severity: critical
        annotations:
          summary: "{{ with $labels.brand }}The wallet of brand {{ . }}{{ else }}The house's wallet{{ end }} has left a call unconfirmed for over a minute."

      - alert: BaccaratWalletCallsHeld
        expr: max by (job, brand) (baccarat_wallet_held_calls) > 0
        labels:
          severity: warning
        annotations:
          summary: "{{ with $labels.brand }}The wallet of brand {{ . }}{{ else }}The house's wallet{{ end }} has calls from before a restore that wait for a release."
