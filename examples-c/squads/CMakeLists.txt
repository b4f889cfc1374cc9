cmake_minimum_required(VERSION 3.16)
project(squads LANGUAGES CXX)

find_package(ringer 1.0 REQUIRED)
find_package(Bullet REQUIRED)

add_library(game game.cpp level.cpp physics.cpp weapons.cpp)
target_compile_features(game PUBLIC cxx_std_17)
target_include_directories(game SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_link_libraries(game PUBLIC ringer::ringer PRIVATE ${BULLET_LIBRARIES})

add_executable(squads main.cpp)
target_link_libraries(squads PRIVATE game)

add_executable(match match.cpp)
target_link_libraries(match PRIVATE game)
