package dev.detent.builtin;

import static dev.detent.testing.Patience.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.detent.json.Json;
import dev.detent.testing.Processes;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandJobTest extends BuiltInFixture {
  @Test
  void paramsArriveAsVariablesAndStayText() {
    String awkward =
        "it's $(touch made) `touch made` \"; touch made\n\\ '\\'' $HOME * Zürich 报表 🔑";
    define(
        command(
            Map.of(
                "shell",
                "printf '%s|' \"$DETENT_PARAM_NOTE\" \"$DETENT_PARAM_BATCH_SIZE\" \"$DETENT_PARAM_LIST\" \"$DETENT_PARAM_NONE\"")),
        "\"params\": {\"batch-size\": 0.00000010, \"list\": [1, \"a\"], \"none\": null}");

    JsonNode run = run("succeeded", Json.text(Map.of("params", Map.of("note", awkward))));

    assertThat(log(run)).isEqualTo(awkward + "|0.00000010|[1,\"a\"]||");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void anyTextReachesTheProgramAsItIs() {
    Random random = new Random(6);
    int[] alphabet =
        "'\"\\$`(){}[]<>|&;*?~#!=% \t\n\r\u0001\u0081\u0088é报🔑a".codePoints().toArray();
    List<String> texts =
        Stream.generate(
                () ->
                    random
                        .ints(random.nextInt(12), 0, alphabet.length)
                        .mapToObj(index -> Character.toString(alphabet[index]))
                        .collect(Collectors.joining()))
            .limit(500)
            .toList();
    define(
        command(
            Map.of("args", Stream.concat(Stream.of("printf", "%s,"), texts.stream()).toList())));

    assertThat(log(run("succeeded"))).isEqualTo(String.join(",", texts) + ",");
  }

  @Test
  void itIsToldOfItsRunAndInheritsNothingElse() {
    store("token", "s3cr3t");
    define(command(Map.of("args", List.of("env"), "env", Map.of("TOKEN", "is ${secret:token}"))));

    JsonNode run = run("succeeded");

    String usual =
        "(PATH|HOME|USER|LOGNAME|LANG|LC_ALL|LC_CTYPE|TZ|TMPDIR|JAVA_HOME|PWD|OLDPWD|SHLVL|_)=.*";
    assertThat(log(run).lines().filter(line -> !line.matches(usual)))
        .containsExactlyInAnyOrder(
            "TOKEN=is ***",
            "DETENT_JOB=job",
            "DETENT_RUN_ID=" + run.get("id").textValue(),
            "DETENT_ATTEMPT=1",
            "DETENT_SCHEDULED_AT=" + run.get("scheduledAt").textValue());
  }

  @Test
  void aShardIsToldWhichItIs() {
    define(
        command(
            Map.of(
                "shell",
                "touch \"$DETENT_SHARD_INDEX of $DETENT_SHARD_COUNT is $DETENT_SHARD_ITEM\"")),
        "\"shards\": {\"items\": [\"north\", \"south\"]}");

    run("succeeded");

    assertThat(folder.toFile().list())
        .containsExactlyInAnyOrder("0 of 2 is north", "1 of 2 is south");
  }

  @Test
  void aFailureHasItsExitCodeAndAllOutput() {
    define(command(Map.of("shell", "cat; seq 20000; printf 'bad \\377' >&2; exit 3")));
    JsonNode run = run("failed");
    assertThat(errors(run)).containsExactly("The command ended with exit code 3");
    assertThat(log(run)).hasLineCount(20_001).endsWith("20000\nbad \uFFFD");

    define(command(Map.of("args", List.of("./no-such-program"))));
    run = run("failed");
    assertThat(errors(run)).singleElement().asString().contains("not found");
    assertThat(log(run)).contains("no-such-program");

    define(
        "\"type\": \"command\", \"shell\": \"echo ran\", \"directory\": "
            + Json.text(folder + "/gone"));
    assertThat(log(run("failed"))).contains("gone").doesNotContain("ran\n");
  }

  @Test
  void paramsThatCannotBePassedFailBeforeAnythingRuns() {
    define(command(Map.of("shell", "touch made")), "\"retry\": {\"attempts\": 2}");

    assertThat(errors(run("failed", "{\"params\": {\"a-b\": 1, \"A_B\": 2}}")))
        .containsExactly("params.a-b and params.A_B would both be DETENT_PARAM_A_B");
    assertThat(errors(run("failed", "{\"params\": {\"a\": \"\\u0000\"}}")))
        .singleElement()
        .asString()
        .contains("NUL");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void cancelKillsTheWholeTree() {
    // A child, an orphan, an orphan in a group of its own, and one in a session of its own that
    // ignores SIGTERM.
    define(
        command(
            Map.of(
                "shell",
                """
        sleep 600 & echo $!
        (sleep 600 & echo $!)
        (timeout 600 sh -c 'echo $$; exec sleep 600' &)
        setsid sh -c 'trap "" TERM; echo $$; exec sleep 600' &
        echo $$; wait
        """)));
    String id = api.trigger("job", "");
    List<String> pids =
        patiently().until(() -> log(id).lines().toList(), lines -> lines.size() == 5);

    cancel(id);

    pids.forEach(Processes::awaitEnd);
  }

  /** {@code timeout} makes a process group of its own. The pipe says when it has. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "sleep 600 & echo $!",
        "(timeout 600 sh -c 'echo $$; exec sleep 600' 2>&- &) | head -n 1"
      })
  void whatACommandLeavesBehindEndsWithIt(String line) {
    define(command(Map.of("shell", line)));

    List<String> lines = log(run("succeeded")).lines().toList();

    assertThat(lines.get(1)).contains("left behind were killed");
    Processes.awaitEnd(lines.get(0));
  }

  private String command(Map<String, Object> settings) {
    String fields = Json.text(settings);
    return "\"type\": \"command\", \"directory\": "
        + Json.text(folder.toString())
        + ", "
        + fields.substring(1, fields.length() - 1);
  }
}
