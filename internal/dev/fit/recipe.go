package main

// These runs, in this order, made the stored weights.

//go:generate -command fit go run . --dir ../../engine/quick/fitted/weights

//go:generate fit small --boards 2000 --batch 16 --rate 0.01
//go:generate fit small --from small --seed 2 --shortest 3 --longest 7 --any-goal --boards 3000 --width 100 --batch 16 --rate 0.01
//go:generate fit corner6 --from small --seed 3 --shortest 6 --longest 6 --boards 1500 --width 256 --batch 4 --rate 0.005
//go:generate fit corner5 --from corner6 --seed 4 --boards 2000 --width 512 --batch 4 --rate 0.003
//go:generate fit corner7 --from corner6 --seed 5 --shortest 7 --longest 7 --boards 1000 --width 256 --batch 4 --rate 0.004
//go:generate fit large --from small --seed 6 --shortest 6 --longest 12 --any-goal --boards 600 --width 128 --batch 4 --rate 0.005
//go:generate fit large --from large --seed 7 --shortest 8 --longest 22 --any-goal --boards 150 --width 100 --batch 1 --rate 0.004
//go:generate fit small --from small --seed 8 --shortest 5 --longest 7 --any-goal --boards 2400 --width 256 --batch 8 --rate 0.004
//go:generate fit corner5 --from corner5 --seed 9 --boards 1600 --width 1024 --batch 8 --rate 0.002
//go:generate fit corner7 --from corner7 --seed 10 --shortest 7 --longest 7 --boards 1000 --width 512 --batch 8 --rate 0.003
