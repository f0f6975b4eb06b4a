#include "api/relay_address.hpp"

#include <array>
#include <memory>

#include <arpa/inet.h>
#include <fmt/format.h>
#include <ifaddrs.h>
#include <net/if.h>

#include "text/plain.hpp"

namespace stemma {
namespace {

bool is_every_interface(const std::string& host) { return host == "0.0.0.0" || host == "::"; }

std::string origin_at(const RelayAddress& address, const std::string& host) {
    return fmt::format("{}://{}:{}", address.has_tls ? "https" : "http", host.contains(':') ? '[' + host + ']' : host,
                       address.port);
}

/// Empty if the machine is on no network.
std::string network_address() {
    ifaddrs* first = nullptr;
    if (getifaddrs(&first) != 0) return "";
    const std::unique_ptr<ifaddrs, decltype(&freeifaddrs)> owned(first, freeifaddrs);
    for (const ifaddrs* each = first; each != nullptr; each = each->ifa_next) {
        const bool is_on_a_network = (each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING;
        if (!is_on_a_network || each->ifa_addr == nullptr || each->ifa_addr->sa_family != AF_INET) continue;
        std::array<char, INET_ADDRSTRLEN> text{};
        return inet_ntop(AF_INET, &reinterpret_cast<const sockaddr_in*>(each->ifa_addr)->sin_addr, text.data(),
                         text.size());
    }
    return "";
}

}  // namespace

std::string RelayAddress::local_origin() const {
    if (!is_every_interface(host)) return origin_at(*this, host);
    return origin_at(*this, host == "::" ? "::1" : "127.0.0.1");
}

std::string RelayAddress::outside_origin(const std::string& asked_at) const {
    if (!public_url.empty()) return public_url;
    if (!asked_at.empty() && !is_loopback(asked_at)) return asked_at;
    const std::string on_network = is_every_interface(host) ? network_address() : "";
    return on_network.empty() ? local_origin() : origin_at(*this, on_network);
}

std::string host_name_in(std::string_view host_or_origin) {
    const std::size_t scheme_end = host_or_origin.find("://");
    const std::string_view host = host_or_origin.substr(scheme_end == std::string_view::npos ? 0 : scheme_end + 3);
    return ascii_lower(host.starts_with('[') ? host.substr(1, host.find(']') - 1) : host.substr(0, host.find(':')));
}

bool is_ip_address(const std::string& name) {
    in6_addr address{};
    return inet_pton(AF_INET, name.c_str(), &address) == 1 || inet_pton(AF_INET6, name.c_str(), &address) == 1;
}

bool is_loopback(std::string_view host_or_origin) {
    const std::string name = host_name_in(host_or_origin);
    return name == "localhost" || name == "::1" || (name.starts_with("127.") && is_ip_address(name));
}

}  // namespace stemma
