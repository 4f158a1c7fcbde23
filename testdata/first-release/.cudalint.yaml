rules:
  enable: [double-promotion]
  disable: [launch-config]
targets: [sm_75, sm_90]
include: include
defines: [COUNT=1000]
exclude:
  - ^vendor$
allocators:
  pinned: ['staging_\w+']
barriers: [team_wait]
