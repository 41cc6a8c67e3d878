package dev.detent.params;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.detent.json.Json;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class ParamsSchemaTest {
  private static final ObjectMapper MAPPER = JobJson.newMapper();

  enum Colour {
    RED,
    GREEN
  }

  record Line(String item, BigDecimal price) {}

  record Order(
      int count,
      Optional<Colour> colour,
      Optional<List<Line>> lines,
      Optional<Map<String, Boolean>> flags,
      Optional<LocalDate> day,
      Optional<Duration> pause,
      Optional<String> note,
      Optional<Double> share) {}

  record Tree(String name, List<Tree> children) {}

  record Wide<T>(T a, T b, T c, T d, T e, T f, T g, T h) {}

  record Huge(Wide<Wide<Wide<Wide<Wide<Wide<Wide<Wide<String>>>>>>>> all) {}

  @Test
  void isASchemaThatOtherToolsRead() {
    JsonNode schema = schemaOf(Order.class);
    assertThat(schema.get("required")).hasToString("[\"count\"]");
    assertThat(schema.at("/properties/day"))
        .hasToString("{\"type\":\"string\",\"format\":\"date\"}");

    var validator =
        SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12).getSchema(schema);
    assertThat(
            validator.validate(
                json("{'count': 1, 'colour': 'RED', 'lines': [{'item': 'tea', 'price': 2.5}]}")))
        .isEmpty();
    assertThat(
            validator.validate(json("{'colour': 'BLUE', 'lines': [{'item': 'tea'}], 'other': 1}")))
        .hasSize(4);
  }

  @Test
  void staysSmallForRecordsThatHoldEachOther() {
    assertThat(schemaOf(Tree.class).at("/properties/children/items")).hasToString("{}");
    ParamsCheck.OF_FINAL_VALUES.check(
        "params",
        schemaOf(Tree.class),
        json("{'name': 'a', 'children': [{'name': 'b', 'children': []}]}"));
    assertThat(schemaOf(Huge.class).toString()).hasSizeLessThan(200_000);
  }

  @Property(seed = "1", tries = 1_000)
  void theCheckRefusesJustWhatTheRecordCannotTake(@ForAll("orders") String order) {
    JsonNode params = json(order);
    Throwable ofCheck =
        catchThrowable(
            () -> ParamsCheck.OF_FINAL_VALUES.check("params", schemaOf(Order.class), params));
    Throwable ofRecord = catchThrowable(() -> MAPPER.readerFor(Order.class).readValue(params));
    assertThat(ofCheck == null).as("%s / %s", ofCheck, ofRecord).isEqualTo(ofRecord == null);
  }

  @Provide
  Arbitrary<String> orders() {
    Arbitrary<String> values =
        Arbitraries.of(
            "null",
            "1",
            "1.0",
            "1.5",
            "3000000000",
            "'7'",
            "''",
            "true",
            "'RED'",
            "'red'",
            "'2030-01-31'",
            "'90s'",
            "[]",
            "[1]",
            "[null]",
            "{}",
            "{'a': true}",
            "{'a': null}",
            "{'a': 'true'}",
            "[{'item': 'tea', 'price': '2.50'}]",
            "[{'item': 3, 'price': 1}]");
    return Arbitraries.of(
            "count", "colour", "lines", "flags", "day", "pause", "note", "share", "other")
        .flatMap(
            key ->
                values.map(
                    value ->
                        (key.equals("count") ? "{'" : "{'count': 1, '")
                            + key
                            + "': "
                            + value
                            + "}"));
  }

  private static JsonNode schemaOf(Class<?> record) {
    return ParamsSchema.of(MAPPER.constructType(record), MAPPER);
  }

  private static JsonNode json(String text) {
    return Json.parse(text.replace('\'', '"'));
  }
}
