package cmd

import (
	"errors"
	"strconv"

	"github.com/spf13/cobra"

	"flux/internal/fault"
	"flux/internal/shard"
)

func newShardCommand(a *app) *cobra.Command {
	command := &cobra.Command{
		Use:   "shard",
		Short: "Steps of a run spread over several machines",
		Long: `Steps of a run spread over several machines, for Spark or another scheduler to
call. They share only the folder DIR, and each can be killed or run twice.
See docs/performance.md.`,
		Example: "  spark-submit spark/driver.py /shared/flux --buckets 64",
		Hidden:  true,
		Args:    cobra.NoArgs,
		RunE:    func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(newShardPlanCommand(a), newShardLandCommand(a), newShardBuildCommand(a))
	return command
}

func newShardPlanCommand(a *app) *cobra.Command {
	var batchSize, buckets int
	command := &cobra.Command{
		Use:     "plan DIR [SOURCE...]",
		Short:   "Cut what is new into batches, and print the plan as JSON",
		Example: "  flux shard plan /shared/flux --batch-size 500 --buckets 64",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if batchSize < 1 || buckets < 1 || buckets > 1<<16 {
				return fault.Usage.Errorf("--batch-size %d --buckets %d: out of range", batchSize, buckets).
					Hint("give at least 1 of each, and at most 65536 buckets")
			}
			job, err := a.shardJob(args[0], args[1:], true)
			if err != nil {
				return err
			}
			plan, listed, err := job.NewPlan(command.Context(), batchSize, buckets)
			if err != nil {
				return err
			}
			return errors.Join(a.printJSON(plan), listed.Err())
		},
	}
	command.Flags().IntVar(&batchSize, "batch-size", 500, "archives in a batch")
	command.Flags().IntVar(&buckets, "buckets", 1, "shares into which the meters are split")
	return command
}

func newShardLandCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:     "land DIR RUN BATCH [SOURCE...]",
		Short:   "Land one batch, and write its rows as Parquet",
		Example: "  flux shard land /shared/flux 3f9a0c1d52e7b684 b71e44c09d2a5f30",
		Args:    cobra.MinimumNArgs(3),
		RunE: func(command *cobra.Command, args []string) error {
			job, err := a.shardJob(args[0], args[3:], true)
			if err != nil {
				return err
			}
			return job.LandBatch(command.Context(), args[1], args[2])
		},
	}
}

func newShardBuildCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:     "build DIR RUN BUCKET",
		Short:   "Build and check one bucket of every table, and print its row counts as JSON",
		Example: "  flux shard build /shared/flux 3f9a0c1d52e7b684 0",
		Args:    cobra.ExactArgs(3),
		RunE: func(command *cobra.Command, args []string) error {
			bucket, err := strconv.Atoi(args[2])
			if err != nil {
				return fault.Usage.Errorf("bucket %q is not a number", args[2]).Hint("buckets are numbered from 0")
			}
			job, err := a.shardJob(args[0], nil, false)
			if err != nil {
				return err
			}
			report, err := job.BuildBucket(command.Context(), args[1], bucket)
			if err != nil {
				return err
			}
			return a.printJSON(report)
		},
	}
}

func (a *app) shardJob(dir string, sources []string, lands bool) (shard.Job, error) {
	p, err := a.pipeline()
	job := shard.Job{Pipeline: p, Dir: dir}
	if err == nil && lands {
		job.What, err = landFlags{}.options(p.Settings, sources)
	}
	return job, err
}
