package dev.detent.builtin;

import dev.detent.job.Timeouts;
import java.io.IOException;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.ChainElement;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.ManagedHttpClientConnectionFactory;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.io.SocketConfig;
import org.apache.hc.core5.util.Timeout;

/**
 * Sends a request once: it repeats nothing, follows nothing and remembers nothing. Each request has
 * a connection of its own, since a kept one can be found closed only after a POST has gone into it.
 */
final class HttpTransport {
  static final HttpTransport SHARED =
      new HttpTransport(new AddressGuard(AddressGuard::isLinkLocal));

  private static final String ON_CONNECTED = "detent.onConnected";
  private static final int MOST_HEADERS = 200;
  private static final int LONGEST_HEADER = 64 * 1024;

  private final CloseableHttpClient client;

  HttpTransport(AddressGuard guard) {
    Http1Config limits =
        Http1Config.custom()
            .setMaxHeaderCount(MOST_HEADERS)
            .setMaxLineLength(LONGEST_HEADER)
            .build();
    client =
        HttpClients.custom()
            .setConnectionManager(
                PoolingHttpClientConnectionManagerBuilder.create()
                    .setDnsResolver(guard)
                    .setConnectionFactory(
                        ManagedHttpClientConnectionFactory.builder().http1Config(limits).build())
                    .setDefaultSocketConfig(
                        SocketConfig.custom()
                            .setSoTimeout(Timeout.DISABLED)
                            .setSoKeepAlive(true)
                            .build())
                    .setMaxConnTotal(Integer.MAX_VALUE)
                    .setMaxConnPerRoute(Integer.MAX_VALUE)
                    .build())
            .setConnectionReuseStrategy((request, response, context) -> false)
            .disableAutomaticRetries()
            .disableRedirectHandling()
            .disableCookieManagement()
            .disableAuthCaching()
            .disableContentCompression()
            .setUserAgent("Detent")
            .addExecInterceptorAfter(
                ChainElement.CONNECT.name(),
                ON_CONNECTED,
                (request, scope, chain) -> {
                  ((Runnable) scope.clientContext.getAttribute(ON_CONNECTED)).run();
                  return chain.proceed(request, scope);
                })
            .build();
  }

  /**
   * @param onConnected runs before the request's first byte is written
   */
  @SuppressWarnings("deprecation") // The newer connect timeout is per host, not per request.
  HttpAnswer send(HttpUriRequestBase request, Timeouts timeouts, Runnable onConnected)
      throws IOException {
    request.setHeader("Connection", "close");
    request.setConfig(
        RequestConfig.custom()
            .setConnectTimeout(Timeout.of(timeouts.connect()))
            .setAuthenticationEnabled(false)
            .setProtocolUpgradeEnabled(false)
            .build());
    Deadline deadline = new Deadline(request::cancel);
    HttpClientContext context = HttpClientContext.create();
    Runnable connected =
        () -> {
          deadline.set(timeouts.response(), "no whole answer");
          onConnected.run();
        };
    context.setAttribute(ON_CONNECTED, connected);
    // The socket's own limit is for each of a host's addresses, and leaves out the TLS handshake.
    deadline.set(timeouts.connect().multipliedBy(2), "no connection");
    try {
      return client.execute(request, context, HttpAnswer::read);
    } catch (IOException | IllegalStateException e) {
      throw deadline.explain(e);
    } finally {
      deadline.clear();
    }
  }
}
