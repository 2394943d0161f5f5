#!/bin/sh
# with-password.sh FOLDER USER_ID COMMAND...
#
# Makes up the database's password on the first start, then runs the command. Postgres reads
# FOLDER/password, and the servers, which run as USER_ID, read FOLDER/pgpass.
# A carriage return would break this file, so .gitattributes keeps its line ends LF.
set -eu
folder=$1 reader=$2
shift 2

(
  umask 077
  cd "$folder"
  if [ ! -s password ]; then
    od -An -N24 -tx1 /dev/urandom | tr -d ' \n' >password.new
    test -s password.new
    mv password.new password
    sync password . # It must be on disk before a database depends on it.
  fi
  printf '*:*:*:*:%s\n' "$(cat password)" >pgpass.new
  chown "$reader" pgpass.new
  mv pgpass.new pgpass
)
exec "$@"
