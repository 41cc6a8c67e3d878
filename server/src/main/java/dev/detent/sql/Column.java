package dev.detent.sql;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A column, and how a row gives its value. */
public record Column<T>(String name, Function<T, ? extends @Nullable Object> value) {}
