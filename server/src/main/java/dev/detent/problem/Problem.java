package dev.detent.problem;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A refusal whose message is meant for the person who asked. */
public final class Problem extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Why the request was refused. */
  public enum Kind {
    INVALID,
    UNAUTHENTICATED,
    FORBIDDEN,
    NOT_FOUND,
    CONFLICT,
    STALE,
    TOO_LARGE,
    TOO_MANY,
    UNAVAILABLE
  }

  private final Kind kind;
  private final @Nullable String field;

  private Problem(Kind kind, @Nullable String field, String detail, @Nullable Throwable cause) {
    super(detail, cause);
    this.kind = kind;
    this.field = field;
  }

  public static Problem of(Kind kind, String detail) {
    return new Problem(kind, null, detail, null);
  }

  public static Problem invalid(String detail) {
    return of(Kind.INVALID, detail);
  }

  /** A fault in one field. The detail reads as the field's path followed by the complaint. */
  public static Problem invalid(String field, String complaint) {
    return new Problem(Kind.INVALID, field, field + " " + complaint, null);
  }

  /** The usual wording: {@code retry.attempts takes 1 to 100, but got 0}. */
  public static Problem takes(String field, String expected, Object got) {
    return invalid(field, "takes " + expected + ", but got " + Wording.brief(got.toString()));
  }

  public static Problem notFound(String detail) {
    return of(Kind.NOT_FOUND, detail);
  }

  public static Problem conflict(String detail) {
    return of(Kind.CONFLICT, detail);
  }

  public static Problem unavailable(String detail, @Nullable Throwable cause) {
    return new Problem(Kind.UNAVAILABLE, null, detail, cause);
  }

  public Kind kind() {
    return kind;
  }

  /** The path of the field at fault, such as {@code triggers[0].cron}. */
  public @Nullable String field() {
    return field;
  }

  public String detail() {
    return requireNonNull(getMessage());
  }
}
