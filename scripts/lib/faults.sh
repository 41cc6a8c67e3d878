# shellcheck shell=bash
# Finds what the fault tests need. Source build.sh and mysql.sh first.

# shellcheck disable=SC2034 # For the scripts that source this.
faults_advice="They need Linux, faketime (a Debian package), and MySQL 8's mysqld or micromamba on the PATH."

# Exports DETENT_TEST_LIBFAKETIME, which sets one node's clock wrong. Returns 1 if that is missing,
# or a mysqld to crash. Call provide_mysql first.
provide_fault_tools() {
  DETENT_TEST_LIBFAKETIME=$(faketime -m -f +0 printenv LD_PRELOAD 2>/dev/null) &&
    export DETENT_TEST_LIBFAKETIME &&
    [[ -n ${DETENT_TEST_MYSQLD:-} ]]
}
