# Snakemake profile: the shards run on this machine.
cores: all
retries: 10
keep-going: true
rerun-incomplete: true
# gridmill locks each folder itself, with locks that a kill does not leave behind.
nolock: true
