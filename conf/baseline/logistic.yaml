# Logistic regression on the same features as the trees.
_target_: sklearn.linear_model.LogisticRegression
solver: newton-cholesky
C: 0.01
