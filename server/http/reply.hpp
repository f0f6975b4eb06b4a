#pragma once

#include <string>

#include "api/access.hpp"
#include "api/api.hpp"

namespace httplib {
struct Request;
struct Response;
}  // namespace httplib

namespace stemma {

[[nodiscard]] RequestInfo request_info_of(const httplib::Request& request);

/// An error gets the status of its code.
void send(httplib::Response& response, Result<ApiReply> result);

/// Remembers who asked, for `record_request`.
void note_account(httplib::Response& response, const std::string& account);

/// Counts and logs a request by its route's pattern. Its path, query, headers and body can all hold secrets.
void record_request(const httplib::Request& request, const httplib::Response& response, const Access& access);

}  // namespace stemma
