package dev.detent.http;

import static java.util.Objects.requireNonNullElse;

import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.jetty.util.UrlEncoded;

/**
 * A request's query, read strictly. Javalin leaves out what it cannot decode, and a filter that is
 * left out widens a call to everything.
 */
final class Query {
  private Query() {}

  /** An empty value counts as absent where nothing is changed, since that is how forms send it. */
  static Map<String, String> read(Context context, List<String> known) {
    Map<String, String> query = new HashMap<>();
    boolean reading = context.method().equals(HandlerType.GET);
    decode(requireNonNullElse(context.queryString(), ""))
        .forEach(
            (name, values) -> {
              if (!name.equals("namespace") && !known.contains(name)) {
                throw Problem.invalid(
                    Wording.brief(name),
                    "is not a query parameter of this call." + Wording.didYouMean(name, known));
              }
              if (values.size() > 1) {
                throw Problem.takes(name, "one value", values.size());
              }
              if (!values.get(0).isEmpty()) {
                query.put(name, values.get(0));
              } else if (!reading) {
                throw Problem.takes(name, "a value", "none");
              }
            });
    return query;
  }

  private static Map<String, List<String>> decode(String text) {
    try {
      return UrlEncoded.decodeQuery(text);
    } catch (IllegalArgumentException e) {
      throw Problem.invalid("The query " + Wording.quote(text) + " is not percent-encoded UTF-8");
    }
  }
}
