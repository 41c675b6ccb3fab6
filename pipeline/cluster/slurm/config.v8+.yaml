# The same profile as config.yaml, for Snakemake 8 and later, which read this file in its place.
# It needs snakemake-executor-plugin-cluster-generic.
executor: cluster-generic
cluster-generic-submit-cmd: >-
  sbatch --parsable --job-name=gridmill-{wildcards.index} --output=.snakemake/slurm-%j.log
  --nodes=1 --ntasks=1 --cpus-per-task={threads} --mem={resources.mem_mb}
  --time={resources.minutes}
cluster-generic-status-cmd: job-status
cluster-generic-cancel-cmd: job-cancel
jobs: 1000
# No limit. Left out, it means the login node's cores in 8.15 to 9.1, and no job gets more.
cores: 1000000
max-status-checks-per-second: 1
# A shared file system may take this many seconds to show a marker written on another node.
latency-wait: 60
retries: 10
keep-going: true
rerun-incomplete: true
# gridmill locks each folder itself, with locks that a kill does not leave behind.
nolock: true
