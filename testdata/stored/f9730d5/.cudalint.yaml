rules:
  enable: [double-promotion]
  disable: [pointer-drift]
targets: [sm_75]
include: [include]
defines: [SCALE=2]
exclude: ['^vendor$']
allocators:
  host: ['pool_take']
barriers: ['team_sync']
