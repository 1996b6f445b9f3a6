# A made-up flat of 10.4 x 7.2 m, in the form that ROS's map saver writes.
image: flat.pgm
mode: trinary
resolution: 0.05
origin: [-1.6, -1.6, 0]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.196
