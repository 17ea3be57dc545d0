// Package audit is the stage that draws verdicts for people to check blind, and the engine of `placegate audit` and
// `placegate calibrate`, which turn their labels into error rates and thresholds.
//
// It samples all three regions of every fact type, because errors that the gate accepts or rejects never reach the review queue.
// docs/audit.md describes the method.
package audit

import (
	"context"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/sampling"
)

// New returns the stage.
func New(options Options) pipeline.Stage {
	return pipeline.Stage{
		Name:    "audit",
		Reads:   []schemas.TableInfo{schemas.Verdicts.TableInfo},
		Writes:  []schemas.TableInfo{schemas.AuditSamples.TableInfo},
		Options: options,
		Run: func(_ context.Context, env *pipeline.Env) error {
			verdicts, err := sampling.Collect(pipeline.Read(env, sampling.Columns))
			if err != nil {
				return err
			}
			return pipeline.Write(env, schemas.AuditSamples, sampling.Draw(verdicts, options.plan()))
		},
	}
}
