#pragma once

#include "engine/Environment.h"
#include "engine/api/Review.h"

namespace mlird::engine {

class Context;

/// Has each of the environment's reviewers look at each valid function.
Reviewed review(const std::shared_ptr<Context> &shared, const Review &request);

// The reviewers that apply to every dialect.
void reviewArithmetic(FunctionReview &review);
void reviewBarriers(FunctionReview &review);
void reviewBounds(FunctionReview &review);
void reviewLifetimes(FunctionReview &review);
void reviewNames(FunctionReview &review);
void reviewUnwritten(FunctionReview &review);

} // namespace mlird::engine
