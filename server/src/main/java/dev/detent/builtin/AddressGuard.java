package dev.detent.builtin;

import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.HexFormat;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.hc.client5.http.SystemDefaultDnsResolver;

/**
 * Keeps requests away from the addresses where clouds hand out a machine's credentials. It stands
 * in for the client's resolver, so every connection goes to the very addresses that were checked.
 */
final class AddressGuard extends SystemDefaultDnsResolver {
  /**
   * In hexadecimal: 169.254/16 inside IPv6 (compatible, mapped, NAT64), and EC2's IPv6 metadata.
   */
  private static final Pattern DISGUISED =
      Pattern.compile("(0{24}|0{20}ffff|0064ff9b0{16})a9fe....|fd000ec20{21}254");

  /** A host that no request may go to. */
  static final class Refusal extends UnknownHostException {
    private static final long serialVersionUID = 1L;

    private Refusal(InetAddress address) {
      super("the link-local address " + address.getHostAddress() + " is refused");
    }
  }

  private final Predicate<InetAddress> refused;

  AddressGuard(Predicate<InetAddress> refused) {
    this.refused = refused;
  }

  static boolean isLinkLocal(InetAddress address) {
    return address.isLinkLocalAddress()
        || (address instanceof Inet6Address
            && DISGUISED.matcher(HexFormat.of().formatHex(address.getAddress())).matches());
  }

  @Override
  public InetAddress[] resolve(String host) throws UnknownHostException {
    InetAddress[] addresses = super.resolve(host);
    for (InetAddress address : addresses) {
      if (refused.test(address)) {
        throw new Refusal(address);
      }
    }
    return addresses;
  }
}
