# Run with `promtool test rules alerts.test.yml`. A series has one value a minute.
rule_files:
  - alerts.yml

tests:
  - name: ten good minutes, ten bad ones, and a recovery
    interval: 1m
    input_series:
      - series: baccarat_database_up
        values: 1x9 0x9 1x19
      - series: baccarat_recovery_needed
        values: 0x9 1x9 0x19
      - series: baccarat_no_synchronous_standby
        values: 0x9 1x9 0x19
      - series: baccarat_queued_writes
        values: 200x9 201x9 200x19
      - series: baccarat_pool_connections{state="awaited"}
        values: 0x9 1x9 0x19
      - series: baccarat_pool_connections{state="busy"}
        values: 9x39
      - series: baccarat_log_lag_seconds
        values: 2x9 3x9 2x19
      - series: baccarat_set_aside_rows
        values: 0x9 1x9 0x19
      - series: baccarat_log_clock_ahead_seconds
        values: 10x9 11x9 10x19
      - series: baccarat_overdue_tables
        values: 0x9 1x9 0x19
      - series: baccarat_beacon_up
        values: 1x9 0x9 1x19
      - series: baccarat_wallet_lag_seconds{brand="north"}
        values: 60x9 61x9 60x19
      - series: baccarat_wallet_held_calls
        values: 0x9 1x9 0x19
      - series: baccarat_refusals_total{code="internal-error"}
        values: 0x9 1+1x9 10x19
      - series: baccarat_refusals_total{code="unavailable"}
        values: 0x9 1+1x9 10x19
      - series: baccarat_refusals_total{code="not-found"}
        values: 0+9x39
      - series: baccarat_timed_deal_lag_seconds_bucket{le="0.5"}
        values: 0+100x9 990+90x9 1900+100x19
      - series: baccarat_timed_deal_lag_seconds_bucket{le="1"}
        values: 0+100x39
      - series: baccarat_timed_deal_lag_seconds_bucket{le="+Inf"}
        values: 0+100x39
    promql_expr_test:
      - expr: &firing count by (alertname, brand) (ALERTS{alertstate="firing"})
        eval_time: 9m
        exp_samples: []
      - expr: *firing
        eval_time: 10m
        exp_samples:
          - { labels: '{alertname="BaccaratRecoveryNeeded"}', value: 1 }
          - { labels: '{alertname="BaccaratRowsSetAside"}', value: 1 }
          - { labels: '{alertname="BaccaratLogClockAhead"}', value: 1 }
          - { labels: '{alertname="BaccaratInternalErrors"}', value: 1 }
          - { labels: '{alertname="BaccaratRequestsUnavailable"}', value: 1 }
          - { labels: '{alertname="BaccaratWalletLagging", brand="north"}', value: 1 }
          - { labels: '{alertname="BaccaratWalletCallsHeld"}', value: 1 }
      - expr: *firing
        eval_time: 19m
        exp_samples:
          - { labels: '{alertname="BaccaratDatabaseDown"}', value: 1 }
          - { labels: '{alertname="BaccaratRecoveryNeeded"}', value: 1 }
          - { labels: '{alertname="BaccaratNoSynchronousStandby"}', value: 1 }
          - { labels: '{alertname="BaccaratInternalErrors"}', value: 1 }
          - { labels: '{alertname="BaccaratRequestsUnavailable"}', value: 1 }
          - { labels: '{alertname="BaccaratWritesQueued"}', value: 1 }
          - { labels: '{alertname="BaccaratConnectionsAwaited"}', value: 1 }
          - { labels: '{alertname="BaccaratLogLagging"}', value: 1 }
          - { labels: '{alertname="BaccaratRowsSetAside"}', value: 1 }
          - { labels: '{alertname="BaccaratLogClockAhead"}', value: 1 }
          - { labels: '{alertname="BaccaratTablesOverdue"}', value: 1 }
          - { labels: '{alertname="BaccaratDealsLate"}', value: 1 }
          - { labels: '{alertname="BaccaratBeaconDown"}', value: 1 }
          - { labels: '{alertname="BaccaratWalletLagging", brand="north"}', value: 1 }
          - { labels: '{alertname="BaccaratWalletCallsHeld"}', value: 1 }
      - expr: *firing
        eval_time: 30m
        exp_samples: []

  - name: a wrong secret fails one debit and eight rollbacks, while another brand is busy
    interval: 1m
    input_series:
      - series: baccarat_wallet_signature_rejections_total{brand="north"}
        values: 0x4 9x15
      - series: baccarat_wallet_calls_total{kind="debit", outcome="unknown", brand="north"}
        values: 0x4 1x15
      - series: baccarat_wallet_calls_total{kind="rollback", outcome="unknown", brand="north"}
        values: 0x4 8x15
      - series: baccarat_wallet_signature_rejections_total{brand="south"}
        values: 0x20
      - series: baccarat_wallet_calls_total{kind="debit", outcome="confirmed", brand="south"}
        values: 0+1000x20
      - series: baccarat_wallet_calls_total{kind="debit", outcome="unknown", brand="south"}
        values: 0+10x20
    promql_expr_test:
      - expr: *firing
        eval_time: 4m
        exp_samples: []
      - expr: *firing
        eval_time: 6m
        exp_samples:
          - { labels: '{alertname="BaccaratWalletRejectsSignature", brand="north"}', value: 1 }
          - { labels: '{alertname="BaccaratWalletGivesNoClearAnswer", brand="north"}', value: 1 }
      - expr: *firing
        eval_time: 15m
        exp_samples: []
    alert_rule_test:
      - alertname: BaccaratWalletRejectsSignature
        eval_time: 6m
        exp_alerts:
          - exp_labels: { brand: north, severity: critical }
            exp_annotations: { summary: The wallet of brand north rejects the signature of calls. }

  - name: the house's wallet stops answering, and a quiet brand loses one answer
    interval: 1m
    input_series:
      - series: baccarat_wallet_calls_total{kind="debit", outcome="confirmed"}
        values: 0+100x4 400x5
      - series: baccarat_wallet_calls_total{kind="debit", outcome="unknown"}
        values: 0x4 100+100x5
      - series: baccarat_wallet_calls_total{kind="debit", outcome="unknown", brand="north"}
        values: 0x4 1x5
    promql_expr_test:
      - expr: *firing
        eval_time: 4m
        exp_samples: []
      - expr: *firing
        eval_time: 6m
        exp_samples:
          - { labels: '{alertname="BaccaratWalletGivesNoClearAnswer"}', value: 1 }
    alert_rule_test:
      - alertname: BaccaratWalletGivesNoClearAnswer
        eval_time: 6m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              { summary: The house's wallet gives no clear answer to over a tenth of its calls. }

  - name: north refuses every debit, south refuses all on one instance only, and east refuses three
    interval: 1m
    input_series:
      - series: baccarat_wallet_calls_total{kind="debit", outcome="refused", brand="north"}
        values: 0x4 3+3x25
      - series: baccarat_wallet_calls_total{kind="debit", outcome="confirmed", brand="north"}
        values: 50x20 51+1x9
      - series: baccarat_wallet_calls_total{kind="balance", outcome="confirmed", brand="north"}
        values: 0+5x30
      - series: baccarat_wallet_calls_total{kind="debit", outcome="refused", brand="south", instance="a"}
        values: 0+20x30
      - series: baccarat_wallet_calls_total{kind="debit", outcome="confirmed", brand="south", instance="a"}
        values: 0x30
      - series: baccarat_wallet_calls_total{kind="debit", outcome="confirmed", brand="south", instance="b"}
        values: 0+1x30
      - series: baccarat_wallet_calls_total{kind="debit", outcome="refused", brand="east"}
        values: 0x4 3x25
      - series: baccarat_wallet_calls_total{kind="debit", outcome="confirmed", brand="east"}
        values: 0x30
    promql_expr_test:
      - expr: *firing
        eval_time: 5m
        exp_samples: []
      - expr: *firing
        eval_time: 10m
        exp_samples:
          - { labels: '{alertname="BaccaratWalletRefusesEveryDebit", brand="north"}', value: 1 }
      - expr: *firing
        eval_time: 22m
        exp_samples: []
