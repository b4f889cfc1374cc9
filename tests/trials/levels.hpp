// The levels that are made in code. Each hangs over a void.
#pragma once

#include "mesh.hpp"

// Six floors, joined by ramps round the outside, with no railings.
Mesh tower();
// Four lawns with gaps between them, and ledges, stairs, ramps and boxes.
Mesh garden();
