// RUN: sleep 600
