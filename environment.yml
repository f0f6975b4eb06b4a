# The toolchain and native libraries. scripts/lib/toolchain.sh installs them into the cache, and on Linux adds GCC
# for its C++ library. On macOS that library is Clang's own.
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Compilers and tools
  - emscripten=4.0.9
  - clangxx=21.1
  - clang-tools=21.1
  - compiler-rt=21.1
  - cmake=4.4
  - ninja=1.13
  - ccache=4.14
  - nodejs=26
  - shellcheck=0.11
  # Libraries
  - cli11=2.7
  - cpp-httplib=0.43.2
  - expat=2.8
  - fmt=12.1
  - libcurl=8
  - libsodium=1.0
  - libsqlite=3.54.1 # never add `sqlite`: an old build of it overwrites these files
  - libutf8proc=2.11
  - nlohmann_json=3.12.0
  - openssl=3.6
  - re2=2025.11
  - reproc-cpp=14.2
  - spdlog=1.17
  - sqlitecpp=3.3
  - tomlplusplus=3.3
  # Tests
  - gmock=1.17
  - gtest=1.17
  - rapidcheck=2023.4
