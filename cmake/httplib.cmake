# cpp-httplib as a compiled library: the whole header would cost each file that includes it 8 seconds.
# The split also mends faults in its WebSocket code, and lets one route take a larger body than the others.

include(${CMAKE_CURRENT_LIST_DIR}/patch.cmake)
file(READ ${STEMMA_TOOLCHAIN}/include/httplib.h httplib_text)

# A read that ends inside a frame's head drops the connection.
stemma_patch(httplib_text "inline bool read_websocket_frame(Stream &strm," [[
inline ssize_t read_whole(Stream &strm, void *data, ssize_t size) {
  for (ssize_t done = 0, n = 0; done < size; done += n) {
    if ((n = strm.read(static_cast<char *>(data) + done, size - done)) <= 0) { return -1; }
  }
  return size;
}
inline bool read_websocket_frame(Stream &strm,]])
foreach(field header ext mask_key)
  stemma_patch(httplib_text "strm.read(reinterpret_cast<char *>(${field})" "read_whole(strm, ${field}")
endforeach()
# A short write is taken for success, which misaligns every later frame.
stemma_patch(httplib_text "inline bool write_websocket_frame(Stream &strm,"
  "bool write_data(Stream &, const char *, size_t);\ninline bool write_websocket_frame(Stream &strm,")
stemma_patch(httplib_text "if (strm.write(data, len) < 0) { return false; }" "if (!write_data(strm, data, len)) { return false; }")
# A frame goes out as two or three packets, each of which wakes its reader.
stemma_patch(httplib_text "return detail::write_websocket_frame(strm_, op, data, len, fin, !is_server_);" [[
  detail::BufferStream frame;
  detail::write_websocket_frame(frame, op, data, len, fin, !is_server_);
  return detail::write_data(strm_, frame.get_buffer().data(), frame.get_buffer().size());]])
# Nothing but shutting the socket down wakes a thread that is blocked in read().
stemma_patch(httplib_text "  ~WebSocket();" "  ~WebSocket();\n  socket_t socket() const { return strm_.socket(); }")

# A socket is read on one thread and written on another, which one TLS session cannot take at once. The writer's peek
# would also swallow what the reader is waiting for.
stemma_patch(httplib_text "  ~SSLSocketStream() override;" "  ~SSLSocketStream() override;\n  std::mutex turn;")
stemma_patch(httplib_text "SSLSocketStream::write(const char *ptr, size_t size) {"
  "SSLSocketStream::write(const char *ptr, size_t size) {\n  const std::lock_guard<std::mutex> lock(turn);")
stemma_patch(httplib_text "SSLSocketStream::read(char *ptr, size_t size) {" [[SSLSocketStream::read(char *ptr, size_t size) {
  std::unique_lock<std::mutex> lock(turn);
  const auto wait_readable = [&] {
    lock.unlock();
    const bool is_readable = this->wait_readable();
    lock.lock();
    return is_readable;
  };]])
stemma_patch(httplib_text "> 0 &&\n         !tls::is_peer_closed(session_, sock_);" "> 0;")

# A proxy's word must arrive as it was said: not percent-decoded, and with the last address last.
stemma_patch(httplib_text "fn(key, decode_path_component(val));" "fn(key, val);")
stemma_patch(httplib_text "                        headers.emplace(key, val);" [[
                        const auto earlier = headers.find(key);
                        if (earlier != headers.end() && case_ignore::equal(key, "X-Forwarded-For")) {
                          earlier->second += ", " + val;
                        } else {
                          headers.emplace(key, val);
                        }]])

# The limit on a body holds for the whole server, and an imported file is far larger than any other request.
stemma_patch(httplib_text "struct Response {" "struct Response {\n  bool limits_body_itself = false;")
stemma_patch(httplib_text "detail::read_content(strm, req, payload_max_length_, res.status,"
  "detail::read_content(strm, req, res.limits_body_itself ? SIZE_MAX : payload_max_length_, res.status,")

string(REPEAT "-" 76 dashes)
string(FIND "${httplib_text}" "// ${dashes}\n" first_ruler)
string(FIND "${httplib_text}" "// ${dashes}\n" second_ruler REVERSE)
math(EXPR implementation_length "${second_ruler} - ${first_ruler}")
string(SUBSTRING "${httplib_text}" 0 ${first_ruler} head)
string(SUBSTRING "${httplib_text}" ${first_ruler} ${implementation_length} implementation)
string(SUBSTRING "${httplib_text}" ${second_ruler} -1 tail)
string(REPLACE "inline " "" implementation "${implementation}")

set(httplib_dir ${CMAKE_BINARY_DIR}/httplib)
stemma_write(${httplib_dir}/httplib.h "${head}${tail}")
stemma_write(${httplib_dir}/httplib.cpp "#include \"httplib.h\"\nnamespace httplib {\n${implementation}}\n")

find_package(OpenSSL REQUIRED)
add_library(httplib STATIC ${httplib_dir}/httplib.cpp)
# Not SYSTEM: the compiler looks in the toolchain's own folder, which holds the whole header, before any such folder.
target_include_directories(httplib PUBLIC ${httplib_dir})
target_compile_options(httplib PUBLIC --system-header-prefix=httplib.h)
target_link_libraries(httplib PUBLIC OpenSSL::SSL)
target_compile_definitions(httplib PUBLIC
  CPPHTTPLIB_OPENSSL_SUPPORT
  CPPHTTPLIB_LISTEN_BACKLOG=1024
  CPPHTTPLIB_EXPECT_100_THRESHOLD=0 # `Expect: 100-continue` hangs against servers that ignore it
  CPPHTTPLIB_WEBSOCKET_MAX_PAYLOAD_LENGTH=4096 # a client only subscribes...
  CPPHTTPLIB_WEBSOCKET_READ_TIMEOUT_SECOND=604800) # ...and may then be silent for days
