package dev.detent.ical;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.detent.problem.Problem;
import dev.detent.problem.Wording;
import java.io.IOException;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.fortuna.ical4j.data.CalendarParserImpl;
import net.fortuna.ical4j.data.ContentHandler;
import net.fortuna.ical4j.data.ParserException;
import net.fortuna.ical4j.data.UnfoldingReader;
import net.fortuna.ical4j.util.Strings;

/**
 * A calendar or an event as the file has it. Only ical4j's parser is used, and not its model, which
 * expands each zone's rules without a limit and registers the zones for the whole JVM.
 */
record Component(String name, List<Property> properties) {
  private static final Pattern BLANKS_AFTER_A_NAME =
      Pattern.compile(
          "(?dm)^((?:\\S{3})?(?:BEGIN|END):[\\w-]++)(?:[ \\t]|\\r?\\n[ \\t]++(?=[\\r\\n]))++");

  /** Its value holds one character for each byte, since a fold may fall inside a character. */
  record Property(String name, Map<String, String> parameters, String value) {}

  /** Those of every depth, each after what it holds. */
  static List<Component> allIn(byte[] file) {
    // The parser takes blanks after a component's name for a part of that name.
    String text = BLANKS_AFTER_A_NAME.matcher(new String(file, ISO_8859_1)).replaceAll("$1");
    Collector collector = new Collector();
    try {
      new CalendarParserImpl(true)
          .parse(new UnfoldingReader(new StringReader(text), true), collector);
    } catch (ParserException | IOException e) {
      throw Problem.invalid(
          "The body is not iCalendar text in UTF-8, from BEGIN:VCALENDAR to END:VCALENDAR. "
              + Wording.brief(String.valueOf(e.getMessage())));
    }
    return collector.done;
  }

  Stream<Property> all(String property) {
    return properties.stream().filter(each -> each.name.equals(property));
  }

  Optional<Property> first(String property) {
    return all(property).findFirst();
  }

  /** Empty if it lacks the property. */
  String value(String property) {
    return first(property).map(Property::value).orElse("");
  }

  String title() {
    try {
      ByteBuffer bytes = ByteBuffer.wrap(value("SUMMARY").getBytes(ISO_8859_1));
      return Strings.unescape(UTF_8.newDecoder().decode(bytes).toString()).strip();
    } catch (CharacterCodingException e) {
      // A title that is misread would turn a working day into a day off.
      throw Problem.invalid(
          "The title of the event on %s is not UTF-8. Save the file in that encoding."
              .formatted(Wording.brief(value("DTSTART"))));
    }
  }

  private static final class Collector implements ContentHandler {
    private static final int DEEPEST = 10;

    private final List<Component> done = new ArrayList<>();
    private final Deque<Component> open = new ArrayDeque<>();
    private Map<String, String> parameters = new HashMap<>();
    private String value = "";

    @Override
    public void startCalendar() {
      startComponent("VCALENDAR");
    }

    @Override
    public void endCalendar() {
      endComponent("VCALENDAR");
    }

    @Override
    public void startComponent(String name) {
      if (open.size() == DEEPEST) {
        throw Problem.invalid("Its components are nested over " + DEEPEST + " deep");
      }
      open.push(new Component(canonical(name), new ArrayList<>()));
    }

    @Override
    public void endComponent(String name) {
      done.add(open.pop());
    }

    @Override
    public void startProperty(String name) {
      parameters = new HashMap<>();
    }

    @Override
    public void parameter(String name, String text) {
      parameters.put(canonical(name), Strings.unquote(text));
    }

    @Override
    public void propertyValue(String text) {
      value = text.trim();
    }

    @Override
    public void endProperty(String name) {
      open.element().properties.add(new Property(canonical(name), Map.copyOf(parameters), value));
    }

    private static String canonical(String name) {
      return name.strip().toUpperCase(Locale.ROOT);
    }
  }
}
