"""How records are compressed, for backups and for sync."""

# The value of `wbits` that makes zlib read and write gzip.
GZIP = 31
# Higher levels take several times as long for a result a tenth smaller.
LEVEL = 3
