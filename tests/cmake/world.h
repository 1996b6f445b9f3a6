/* A robot with an LD06 in two rooms. Its wheels obey at once, and its odometry is the truth. */
#pragma once

#include <stdbool.h>

#include "pivot.h"

enum { PACKET_BYTES = 47, RADIUS = 170 };

/* The bytes of the lidar's next packet, for a robot at `place`. A turn has 38. */
void world_packet(PivotPlace place, uint8_t bytes[PACKET_BYTES]);

bool world_is_touched(PivotPoint at);
