#!/usr/bin/env bash
# Run Neo4j Community on loopback, in the foreground, without Docker.
#
#     NEO4J_PASSWORD=... docker/neo4j.sh [FOLDER [PORT]]
#
# Needs Java 17 or 21, and Maven on the first run. Neo4j is under the GPL, so it is downloaded
# to the user's cache and never shipped.
set -euo pipefail

version=5.26.30
folder=${1:-.neo4j}
port=${2:-7687}
jars=${XDG_CACHE_HOME:-$HOME/.cache}/attnio/neo4j-$version

fail() {
    echo "$1" >&2
    exit 1
}

download() {
    command -v mvn >/dev/null || fail "Maven is needed to download Neo4j. Install it, and run this again."
    echo "Downloading Neo4j $version to $jars" >&2
    mkdir -p "$(dirname "$jars")"
    local work
    work=$(mktemp -d "$jars.XXXXXX")
    cat >"$work/pom.xml" <<POM
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>attnio</groupId>
  <artifactId>neo4j-server</artifactId>
  <version>1</version>
  <packaging>pom</packaging>
  <dependencies>
    <dependency>
      <groupId>org.neo4j</groupId>
      <artifactId>neo4j</artifactId>
      <version>$version</version>
    </dependency>
  </dependencies>
</project>
POM
    if ! mvn --batch-mode --quiet --file "$work/pom.xml" dependency:copy-dependencies \
        -DincludeScope=runtime -Dmdep.prependGroupId=true -DoutputDirectory="$work/lib"; then
        rm -r "$work"
        fail "Maven could not download Neo4j. Check the network, and run this again."
    fi
    # Renamed only when whole, so a cut download is never taken for a finished one.
    [[ -d $jars ]] || mv "$work/lib" "$jars"
    rm -r "$work"
}

command -v java >/dev/null || fail "Neo4j needs Java 17 or 21. Install it, and run this again."
password=${NEO4J_PASSWORD:-}
[[ -d $folder/data/databases || ${#password} -ge 8 ]] ||
    fail "Set NEO4J_PASSWORD to a password of 8 characters or more for the new database."
[[ -d $jars ]] || download

mkdir -p "$folder/conf"
folder=$(cd "$folder" && pwd)
cat >"$folder/conf/neo4j.conf" <<CONF
server.bolt.listen_address=127.0.0.1:$port
server.bolt.advertised_address=127.0.0.1:$port
server.http.enabled=false
server.memory.pagecache.size=${NEO4J_PAGE_CACHE:-512m}
dbms.security.auth_enabled=true
dbms.usage_report.enabled=false
db.tx_log.rotation.retention_policy=keep_none
CONF

java=(java -cp "$jars/*" "-Xmx${NEO4J_HEAP:-768m}" -Dfile.encoding=UTF-8)
for package in java.nio java.io sun.nio.ch; do
    java+=("--add-opens=java.base/$package=ALL-UNNAMED")
done

export NEO4J_HOME=$folder NEO4J_CONF=$folder/conf
[[ -d $folder/data/databases ]] ||
    "${java[@]}" org.neo4j.cli.AdminTool dbms set-initial-password -- "$password" >&2

echo "Starting Neo4j at bolt://127.0.0.1:$port. Its log is $folder/logs/neo4j.log" >&2
exec "${java[@]}" org.neo4j.server.CommunityEntryPoint --home-dir="$folder" --config-dir="$folder/conf"
