cmake_minimum_required(VERSION 3.16)
project(engine LANGUAGES CXX)

find_package(ringer 1.0 REQUIRED)

add_executable(engine controller.cpp game.cpp main.cpp)
target_compile_features(engine PRIVATE cxx_std_17)
target_link_libraries(engine PRIVATE ringer::ringer)
