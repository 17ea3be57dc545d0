# The measures that every scorecard lists, in the order of its report. They cover section 6 of the Living Map.
# One that nothing supplies is "not measured". It is of the whole market, unless `of` says each fact `type`, or `both`.
- title: Precision
  measures:
    - {name: accept_error, unit: share, of: both, title: Accepts that are false, about: The false-auto-approval rate.}
    - {name: review_true_share, unit: share, of: both, title: Reviews that are true, about: "Near 100%, the queue is rubber stamps."}
    - {name: false_reject_rate, unit: share, of: both, title: Rejects that are true, about: What is lost without anyone seeing it.}
    - {name: entailment_failure_rate, unit: share, of: both, title: Snippets that do not support, about: "Of accepted, grounded facts."}
    - {name: wrong_demotion_rate, unit: share, of: both, title: Demoted facts that are true, about: The automated reviewer's false alarms.}
    - {name: reviewer_miss_rate, unit: share, of: type, title: False facts not demoted, about: Where the reviewer errs with the extractor.}
    - {name: wrong_collapse_rate, unit: share, of: both, title: Collapses that are wrong, about: Independent sources that were counted as one.}
    - {name: kappa, unit: number, of: both, title: Labellers' agreement, about: "Kappa: 1 is full agreement, 0 is chance."}
    - {name: labels_wanted, unit: count, of: both, title: Labels still wanted, about: By tonight's draw.}
- title: Calibration
  measures:
    - {name: accept_threshold, unit: number, of: type, title: Accept threshold}
    - {name: target_error, unit: share, of: type, title: Target error}
    - {name: suspended, unit: flag, of: both, title: Auto-accept suspended, about: After an audited error over the target.}
    - {name: brier_score, unit: number, of: both, title: Brier score, about: The mean squared error of the scores as probabilities.}
    - {name: calibrated_brier_score, unit: number, of: both, title: Brier score after a fit, about: Out of sample.}
- title: Workload
  measures:
    - {name: verdicts, unit: count, of: both, title: Verdicts}
    - {name: accepted, unit: count, of: both, title: Accepted, about: By the gate or by a curator.}
    - {name: auto_accept_share, unit: share, of: both, title: Accepted with no person}
    - {name: review_share, unit: share, of: both, title: Left to a person, about: Decided or waiting.}
    - {name: auto_reject_share, unit: share, of: both, title: Rejected with no person}
    - {name: queue_depth, unit: count, of: both, title: In the queue}
    - {name: queue_overdue, unit: count, of: both, title: Overdue}
    - {name: queue_oldest_days, unit: days, of: both, title: Longest wait}
    - {name: queue_backlog, unit: count, of: both, title: Backlog, about: "The part of a first load that is not asked."}
    - {name: decisions, unit: count, of: both, title: Decisions in 30 days}
    - {name: overturn_rate, unit: share, of: both, title: Decisions that overturn, about: "Rejections and corrections, of all decisions. Not a random sample."}
    - {name: review_seconds, unit: seconds, of: both, title: Time a decision}
- title: Economics
  measures:
    - {name: cost_per_accepted_fact, unit: money, of: both, title: Cost per accepted fact, about: "Models, review, audit and engineering."}
    - {name: manual_cost_per_fact, unit: money, title: Cost per fact by hand, about: The baseline. It compares only at the same precision.}
    - {name: errors_caught, unit: count, of: both, title: Errors caught, about: By curators and auditors.}
    - {name: cost_per_caught_error, unit: money, of: both, title: Cost per caught error, about: The time that people have spent.}
    - {name: model_cost, unit: money, title: Cost of models}
- title: Users
  measures:
    - {name: correction_reports, unit: count, of: both, title: Correction reports in 30 days}
    - {name: correction_report_rate, unit: share, title: Reports by traffic, about: Correction reports per visit.}
    - {name: complaint_rate, unit: share, title: Complaints about location, about: Per visit.}
    - {name: query_precision_at_1, unit: share, title: Queries answered rightly, about: "Precision at 1 on labelled queries, by type of entity."}
    - {name: query_null_rate, unit: share, title: Queries with no answer, about: Of those that the graph should answer.}
    - {name: search_null_rate, unit: share, title: Searches with no result, about: In live traffic.}
    - {name: search_reformulation_rate, unit: share, title: Searches that are retyped, about: In live traffic.}
    - {name: announced_project_leads, unit: count, title: Leads from announced projects}
- title: Listings
  measures:
    - {name: entry_flag_precision, unit: share, title: Flags that are right, about: Of the listings flagged at entry.}
    - {name: anchor_coverage, unit: share, title: Listings with a trusted anchor}
    - {name: seeded_error_recall, unit: share, title: Seeded errors that are caught}
- title: Research
  measures:
    - {name: documents, unit: count, title: Documents held}
    - {name: source_tier_share, unit: share, title: Hosts by tier, about: "Those of the documents, the configured developers' aside."}
    - {name: primary_swollen, unit: flag, title: Too many primary hosts, about: Over half of ten or more.}
    - {name: research_no_data_rate, unit: share, title: Steps that find nothing, about: By step of the cascade.}
    - {name: research_waiting, unit: count, title: Leads that wait, about: For another night's budget.}
    - {name: model_tokens, unit: count, title: Tokens of models, about: "Behind this release's facts, whichever night paid."}
- title: Freshness
  measures:
    - {name: announcement_to_searchable_days, unit: days, title: From announcement to searchable}
    - {name: source_change_latency_days, unit: days, title: From a source's change to the graph, about: By channel.}
