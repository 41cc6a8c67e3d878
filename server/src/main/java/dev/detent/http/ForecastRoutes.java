package dev.detent.http;

import dev.detent.forecast.Forecasts;
import java.time.Duration;

/** The forecast. */
final class ForecastRoutes {
  private static final int MOST_HOURS = 48;

  private final Forecasts forecasts;

  ForecastRoutes(Forecasts forecasts) {
    this.forecasts = forecasts;
  }

  void register(Routes routes) {
    routes.get(
        "/api/v1/forecast",
        call ->
            call.answer(
                forecasts.of(
                    call.namespace(), Duration.ofHours(call.count("hours", 6, MOST_HOURS)))));
  }
}
