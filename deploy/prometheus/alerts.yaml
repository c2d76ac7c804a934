# Alerts for when a fleet's quiet cannot be believed. They assume a scrape job named aidr.
groups:
  - name: aidr
    rules:
      - alert: AidrProcessDown
        expr: up{job="aidr"} == 0
        for: 5m
        annotations: {summary: "{{ $labels.instance }} does not answer"}
      - alert: AidrHostsNotReporting
        expr: max by (state) (aidr_hosts{state=~"silent|behind"}) > 0
        for: 1h
        annotations: {summary: "{{ $value }} hosts are {{ $labels.state }}; 'aidr hosts' lists them"}
      - alert: AidrNothingIsJudged
        expr: >-
          sum(increase(aidr_sessions_queued_total[30m] offset 10m)) > 0
          unless sum(increase(temporal_local_activity_succeed_endtoend_latency_seconds_count{activity_type="Record"}[40m])) > 0
        for: 5m
        annotations: {summary: "Sessions arrive and no verdict is recorded; run 'aidr doctor'"}
      - alert: AidrIngestFails
        expr: sum(rate(aidr_http_requests_total{route="POST /v1/sessions",status=~"5.."}[5m])) > 0
        for: 15m
        annotations: {summary: "Hosts are spooling; the API's log says why"}
      - alert: AidrInconclusiveVerdicts
        expr: max(delta(aidr_sessions{verdict="inconclusive"}[1h])) > 10
        annotations: {summary: "A model is failing; mend it, then re-analyse"}
