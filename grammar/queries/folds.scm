; Whatever owns a block folds.
(_ (block)) @fold
